"""Gathering a table before the deal. What takes a Table runs inside `table.changing`."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import F

from accounts.models import User
from accounts.names import MAX_NAME_LENGTH, fold
from games import play, signals
from games.engine.cards import NAMES, SHORT_NAMES, SUSPECTS, Card
from games.engine.commands import Refusal
from games.engine.state import MAX_PLAYERS, MIN_PLAYERS
from games.models import Game, Invitation, Notepad, Seat
from games.table import Table, changing

OPTIONS = (
    "pace",
    "timer",
    "notepad",
    "keep_moving",
    "exact_roll",
    "blocking",
    "open_dummy",
    "rated",
)


def create_game(host: User, **options: Any) -> Game:
    while True:
        defaults = {"host": host, **options}
        game, created = Game.objects.get_or_create(code=Game().code, defaults=defaults)
        if created:
            return game


@transaction.atomic
def open_table(host: User, name: str = "", bots: Sequence[str] = (), **options: Any) -> Game:
    """A new lobby with its host seated. With `bots`, the game starts at once."""
    with changing(pk=create_game(host, **options).pk) as table:
        join(table, host, name or default_name(host))
        for level in bots:
            add_bot(table, level)
        if bots:
            start(table)
    return table.game


def beginners_bots(user: User) -> list[str]:
    """Two novices and a logician, who sits out from a player's first defeat to their first win."""
    finished = user.seats.filter(game__status=Game.Status.FINISHED)
    has_won = finished.filter(game__winner=F("position"), bot="")
    struggles = finished.exists() and not has_won.exists()
    return [Seat.Bot.NOVICE, Seat.Bot.NOVICE, Seat.Bot.NOVICE if struggles else Seat.Bot.LOGICIAN]


def default_name(user: User) -> str:
    return user.name or ("" if user.is_guest else user.username[:MAX_NAME_LENGTH])


def require_lobby(table: Table) -> None:
    if table.game.status != Game.Status.LOBBY:
        raise Refusal("The game has already started.")


def join(table: Table, user: User, name: str) -> Seat:
    """Seat `user`, or give back their seat. With no name, they take their suspect's."""
    if seat := table.seat_of(user.pk):
        return seat
    require_lobby(table)
    _require_free_name(table, name)
    # A person matters more than a bot.
    if len(table.seats) == MAX_PLAYERS and (bots := [seat for seat in table.seats if seat.bot]):
        remove(table, bots[-1])
    table.game.invitations.filter(user=user).delete()
    table.game.host_id = table.game.host_id or user.pk
    return _add(table, Seat(user=user, name=name))


def add_bot(table: Table, level: str) -> Seat:
    require_lobby(table)
    return _add(table, Seat(bot=level, is_person=False))


def rename(table: Table, seat: Seat, name: str) -> None:
    require_lobby(table)
    _require_free_name(table, name, seat)
    seat.name = name
    _reseat(table)


def choose_suspect(table: Table, seat: Seat, suspect: Card) -> None:
    """Take a free suspect, or swap with the bot that has it."""
    require_lobby(table)
    if holder := next((s for s in table.seats if s.suspect == suspect and s is not seat), None):
        if holder.is_person:
            raise Refusal(f"{holder.name} is already playing {NAMES[suspect]}.")
        _cast(table, holder, seat.suspect)
    _cast(table, seat, suspect)
    _reseat(table)


def move_up(table: Table, seat: Seat) -> None:
    require_lobby(table)
    seats, place = table.seats, seat.position
    if place == 0:
        raise Refusal(f"{seat.name} is already first.")
    seats[place - 1], seats[place] = seats[place], seats[place - 1]
    table.game.arranged = True
    _reseat(table)


def remove(table: Table, seat: Seat) -> None:
    require_lobby(table)
    table.seats.remove(seat)
    if seat.user_id == table.game.host_id:
        pass_hosting(table)
    seat.delete()
    _reseat(table)


def pass_hosting(table: Table) -> None:
    """Make someone else the host, preferring one who is online."""
    others = [seat for seat in table.people if seat.user_id != table.game.host_id]
    heir = max(others, key=lambda seat: seat.online, default=None)
    table.game.host_id = heir.user_id if heir else None


def set_options(table: Table, options: Mapping[str, object]) -> None:
    require_lobby(table)
    for name in OPTIONS:
        setattr(table.game, name, options[name])


def invite(table: Table, sender: Seat, user: User) -> None:
    require_lobby(table)
    if table.seat_of(user.pk):
        raise Refusal(f"{user.username} is already at the table.")
    invitation, created = Invitation.objects.get_or_create(
        game=table.game, user=user, defaults={"sender": sender}
    )
    if not created:
        said = "has declined" if invitation.declined else "is already invited"
        raise Refusal(f"{user.username} {said}.")
    signals.invited.send(Invitation, invitation=invitation)


def start(table: Table) -> None:
    require_lobby(table)
    if len(table.seats) < MIN_PLAYERS:
        raise Refusal("A game needs at least two players. Invite someone, or add a bot.")
    game = table.game
    members = game.seats.filter(user__is_guest=False)
    game.rated = members.update(was_member=True) >= MIN_PLAYERS and game.rated
    game.invitations.all().delete()
    game.proposals.all().delete()
    Notepad.objects.bulk_create(Notepad(seat=seat) for seat in table.people)
    play.begin(table)


def _add(table: Table, seat: Seat) -> Seat:
    if len(table.seats) == MAX_PLAYERS:
        raise Refusal("The table is full: six is the most. You can still watch.")
    taken = {other.suspect for other in table.seats}
    seat.game, seat.position = table.game, len(table.seats)
    _cast(table, seat, next(suspect for suspect in SUSPECTS if suspect not in taken))
    seat.save()
    table.seats.append(seat)
    _reseat(table)
    return seat


def _cast(table: Table, seat: Seat, suspect: Card) -> None:
    """Someone who gave no name is called after their suspect."""
    typed = seat.name and seat.user and seat.name == seat.user.name
    borrowed = seat.name in ("", SHORT_NAMES.get(seat.suspect), NAMES.get(seat.suspect))
    seat.suspect = suspect
    if borrowed and not typed:
        seat.name = _suspects_name(table, seat)


def _suspects_name(table: Table, seat: Seat) -> str:
    """In full if the log could not otherwise tell it from a person's."""
    short = SHORT_NAMES[seat.suspect]
    return NAMES[seat.suspect] if _is_taken(table, short, seat) else short


def _reseat(table: Table) -> None:
    if not table.game.arranged:
        table.seats.sort(key=lambda seat: SUSPECTS.index(seat.suspect))
    for position, seat in enumerate(table.seats):
        seat.position = position
        if not seat.is_person:
            seat.name = _suspects_name(table, seat)
    Seat.objects.bulk_update(table.seats, ["position", "suspect", "name"])


def _is_taken(table: Table, name: str, own: Seat | None) -> bool:
    return any(s is not own and s.is_person and fold(s.name) == fold(name) for s in table.seats)


def _require_free_name(table: Table, name: str, own: Seat | None = None) -> None:
    if _is_taken(table, name, own):
        raise Refusal(
            f"Someone at this table is called {name}. Choose another name or, "
            "if that is you, ask for your seat back."
        )

"""The same table again, with room for those who came late."""

from contextlib import suppress

from accounts.models import User
from accounts.names import fold
from games import lobby
from games.engine.commands import Refusal
from games.engine.evolve import replay
from games.engine.state import MAX_PLAYERS, MIN_PLAYERS
from games.models import Game, Latecomer, Seat
from games.table import Table, changing


def queue_up(table: Table, user: User, name: str) -> None:
    if table.seat_of(user.pk):
        raise Refusal("You already have a seat at this table.")
    if table.game.status == Game.Status.LOBBY:
        raise Refusal("This game has not started, so you can join it.")
    if table.game.rematch_id:
        raise Refusal("The next game is already being set up: follow the link to the rematch.")
    others = list(table.game.latecomers.exclude(user=user))
    people = [seat for seat in table.seats if seat.user_id]
    if len(people) + len(others) >= MAX_PLAYERS:
        raise Refusal("The next game is full: six is the most.")
    taken = [seat.name for seat in people] + [other.name for other in others]
    if fold(name) in map(fold, taken):
        raise Refusal(f"Someone at this table is called {name}. Choose another name.")
    Latecomer.objects.update_or_create(game=table.game, user=user, defaults={"name": name})


def rematch(old: Table, asker: Seat) -> Game:
    """The game that follows `old`. It starts at once if its people are the same, and all here."""
    if not old.game.is_over or asker.user is None:
        raise Refusal("This game is not over yet.")
    if old.game.rematch:
        return old.game.rematch
    options = {name: getattr(old.game, name) for name in (*lobby.OPTIONS, "arranged")}
    options["rated"] = _was_meant_to_be_rated(old)
    away = [seat.user for seat in old.seats if seat.user and not seat.online and seat is not asker]
    # A member has a rating at stake, so one who is away is invited and not seated.
    invitees = [user for user in away if not user.is_guest]
    staying = [s for s in old.seats if not s.is_person or (s.user and s.user not in invitees)]
    game = lobby.create_game(asker.user, **options)
    Seat.objects.bulk_create(
        Seat(
            game=game,
            position=position,
            suspect=seat.suspect,
            name=seat.name,
            user_id=seat.user_id,
            bot="" if seat.is_person else seat.bot,
            is_person=seat.is_person,
            auto_answer=seat.auto_answer,
        )
        for position, seat in enumerate(staying)
    )
    with changing(pk=game.pk) as table:
        host = next(seat for seat in table.seats if seat.user_id == asker.user_id)
        latecomers = old.game.latecomers.filter(user__is_active=True).select_related("user")
        for latecomer in latecomers:
            with suppress(Refusal):  # One whose name has since been taken must not stop the rest.
                lobby.join(table, latecomer.user, latecomer.name)
        for user in invitees:
            if user.is_active and not table.seat_of(user.pk):
                lobby.invite(table, host, user)
        if not away and not latecomers and len(table.seats) >= MIN_PLAYERS:
            lobby.start(table)
    old.game.rematch = table.game
    return table.game


def _was_meant_to_be_rated(old: Table) -> bool:
    """An unrated deal between members was the host's choice; any other had no say in it."""
    too_few = sum(seat.was_member for seat in old.seats) < MIN_PLAYERS
    return too_few or replay(old.game.read_log()[:1]).rules.rated

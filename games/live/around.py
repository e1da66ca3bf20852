"""The slower parts of the game screen: votes, talk, the menu and the result."""

from typing import NamedTuple

from games import play, talk, votes
from games.engine.state import Ending
from games.engine.view import SeatView
from games.models import Game, Message, Notepad, Proposal, Seat
from games.narration import DUMMY_NAME
from games.table import Table

from .regions import Region, region
from .viewer import Viewer

MESSAGES_SHOWN = 100


class Ballot(NamedTuple):
    id: int
    question: str
    may_answer: bool
    may_withdraw: bool
    waiting_for: str


def ballots(table: Table, viewer: Viewer) -> Region:
    seat, shown = table.seat_of(viewer.user_id), []
    for proposal in table.game.proposals.all():
        undecided = [s for s in votes.voters(table, proposal) if s.pk not in proposal.approvals]
        shown.append(
            Ballot(
                id=proposal.pk,
                question=_question(proposal, table.seat_by_id(proposal.seat_id).name),
                may_answer=seat in undecided,
                may_withdraw=proposal.user_id == viewer.user_id,
                waiting_for=", ".join(voter.name for voter in undecided),
            )
        )
    lost = None if seat or table.game.is_over else _lost_seat(table, viewer)
    return region("votes", "regions/votes", code=table.game.code, ballots=tuple(shown), lost=lost)


def _lost_seat(table: Table, viewer: Viewer) -> str | None:
    return next((s.name for s in table.seats if viewer.is_user(s.former_user_id)), None)


def _question(proposal: Proposal, name: str) -> str:
    if proposal.kind == Proposal.Kind.SEAT:
        return f"A new device asks for the seat of {name}, and would see that hand. Is it {name}?"
    if proposal.kind == Proposal.Kind.PACE:
        return f"{name} asks to change the pace to: {proposal.get_pace_display()}."
    return f"{name} asks to {proposal.kind} the game."


def conversation(table: Table, seat: Seat) -> list[Region]:
    latest = table.game.messages.order_by("-pk").values_list("pk", "seat_id", "text")
    speakers = {other.pk: (other.name, other.suspect) for other in table.seats}
    messages = tuple(
        (pk, *speakers[seat_id], text, seat_id == seat.pk)
        for pk, seat_id, text in reversed(latest[:MESSAGES_SHOWN])
        if seat_id in speakers
    )
    return [
        region("talk", "regions/talk", messages=messages),
        region(
            "speak",
            "regions/speak",
            code=table.game.code,
            silenced=talk.why_silenced(table, seat),
            limit=Message.MAX_TEXT,
        ),
    ]


def notes(table: Table, seat: Seat) -> Region:
    text = table.notepads[seat.pk].text
    return region("notes", "regions/notes", code=table.game.code, text=text, limit=Notepad.MAX_TEXT)


def menu(table: Table, seat: Seat | None, view: SeatView, viewer: Viewer) -> Region:
    game = table.game
    house_rules = (
        game.keep_moving and "Keep moving",
        game.exact_roll and "Exact roll",
        game.blocking and "Blocking",
        view.dummy_hand and "Face-up dummy",
    )
    facts = (game.get_pace_display(), f"{game.get_notepad_display()} notepad", *house_rules)
    summary = " · ".join(map(str, filter(None, (*facts, game.rated and "Rated"))))
    shared = {
        "code": game.code,
        "link": viewer.link_to(game),
        "summary": summary,
        "slow": not game.is_live,
    }
    if seat is None or game.is_over:
        return region("menu", "regions/menu", **shared, table_screen=viewer.table_screen)
    return region(
        "menu",
        "regions/menu",
        **shared,
        seated=True,
        attended=seat.is_attended and seat.position not in view.resigned,
        ghost=seat.position in view.ghosts,
        automatic=play.answers_automatically(table, seat),
        ranking=tuple(seat.ranking or view.hand),
        pace=game.pace,
        paces=tuple(Game.Pace.choices),
        paused=game.paused,
        guest=viewer.is_guest,
    )


def standing(table: Table, seat: Seat | None, view: SeatView, viewer: Viewer) -> Region:
    """For those who take no turns: what they are, and what they can do about it."""
    game = table.game
    if (
        (game.is_over and (seat or game.rematch_id))
        or viewer.table_screen
        or (seat and seat.is_attended and seat.position not in view.ghosts)
    ):
        return region("standing", "regions/standing")
    if seat:
        return region(
            "standing",
            "regions/standing",
            code=game.code,
            role="replaced" if seat.bot else "ghost",
            accused=any(accusation.seat == seat.position for accusation in view.accusations),
            saw_case_file=view.case_file is not None,
            may_skip=table.only_bots_play and not game.fast_forward,
        )
    return region(
        "standing",
        "regions/standing",
        code=game.code,
        role="spectator",
        name=viewer.name,
        queued=viewer.user_id is not None and game.latecomers.filter(user=viewer.user_id).exists(),
        claimable=claimable(table),
        may_sign_in=viewer.is_guest,
    )


def claimable(table: Table) -> tuple[tuple[int, str], ...]:
    guests = table.game.seats.filter(user__is_guest=True).values_list("pk", "name")
    return tuple(guests) if table.game.is_live and not table.game.is_over else ()


def outcome(table: Table, seat: Seat | None, view: SeatView, viewer: Viewer) -> Region:
    game = table.game
    if not game.is_over:
        return region("outcome", "regions/outcome")
    holders = [*((s.name, s.suspect) for s in table.seats), (DUMMY_NAME, "dummy")]
    if view.winner is not None:
        won = seat and seat.is_attended and view.winner == seat.position
        title = f"{'You' if won else table.names[view.winner]} solved the case"
    else:
        title = (
            "The case stays unsolved"
            if view.ending is Ending.UNSOLVED
            else "The game was called off"
        )
    return region(
        "outcome",
        "regions/outcome",
        code=game.code,
        title=title,
        case_file=view.case_file,
        hands=tuple(zip(holders, view.revealed_hands, strict=False)),
        seated=seat is not None,
        rematch=game.rematch and game.rematch.code,
        table_screen=viewer.table_screen,
    )

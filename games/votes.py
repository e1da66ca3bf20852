"""What takes the table's consent: a pause, an end, a faster pace, or a lost seat given back."""

from datetime import timedelta

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from games import clock, devices, play
from games.engine.commands import Refusal
from games.engine.events import Skipped, TimedOut
from games.models import Game, Proposal, Seat
from games.table import Table

Kind = Proposal.Kind

GONE_FROM_LIVE_GAME = timedelta(minutes=3)
GONE_AFTER_TURNS = 3


def propose(table: Table, seat: Seat, kind: str, pace: int | None = None) -> None:
    if table.game.status != Game.Status.PLAYING:
        raise Refusal("This game is not being played.")
    if kind == Kind.PAUSE and table.game.paused:
        raise Refusal("The game is already paused.")
    proposal, _ = table.game.proposals.get_or_create(
        kind=kind, defaults={"user_id": seat.user_id, "seat": seat, "pace": pace}
    )
    if proposal.pace != pace:
        raise Refusal("Another change of pace is waiting for an answer.")
    _approve(table, proposal, seat)


def change_pace(table: Table, seat: Seat, pace: int) -> None:
    """The host may slow the game; anything else is put to the table."""
    game = table.game
    if pace == game.pace:
        raise Refusal("The game already has that pace.")
    if pace > game.pace and seat.user_id == game.host_id and game.status == Game.Status.PLAYING:
        game.proposals.filter(kind=Kind.PACE).delete()
        _set_pace(table, pace)
    else:
        propose(table, seat, Kind.PACE, pace)


def resume(table: Table) -> None:
    """Any one player may end a pause, so that it cannot hold the game for ever."""
    if not table.game.paused:
        raise Refusal("The game is not paused.")
    table.game.paused = False
    clock.restart(table)
    play.answer_if_automatic(table)


def ask_for_seat(table: Table, user_id: int, seat: Seat) -> None:
    if table.seat_of(user_id):
        raise Refusal("You already have a seat at this table.")
    if why := devices.why_not_reissued(table, seat):
        raise Refusal(why)
    proposal, _ = table.game.proposals.get_or_create(
        kind=Kind.SEAT, defaults={"user_id": user_id, "seat": seat}
    )
    if (proposal.user_id, proposal.seat_id) != (user_id, seat.pk):
        raise Refusal("The table is answering another request for a seat. Try again after it.")
    if not voters(table, proposal):
        raise Refusal("Another player has to approve, and none is online.")


def vote(table: Table, user_id: int | None, proposal_id: int, *, approve: bool) -> None:
    proposal, seat = table.game.proposals.filter(pk=proposal_id).first(), table.seat_of(user_id)
    if proposal is None:
        raise Refusal("That has already been settled.")
    is_voter = seat in voters(table, proposal)
    if not approve and (is_voter or user_id == proposal.user_id):
        proposal.delete()
    elif seat and is_voter:
        _approve(table, proposal, seat)
    else:
        raise Refusal("That is for the other players to decide.")


def voters(table: Table, proposal: Proposal) -> list[Seat]:
    if proposal.kind == Kind.SEAT:
        return [s for s in table.seats if s.user_id and s.online and s.pk != proposal.seat_id]
    # A ghost can still be asked for a card, so has a say in the pace.
    out = table.state.resigned if proposal.kind == Kind.PACE else table.state.ghosts
    present = (seat for seat in table.people if not _is_long_gone(table, seat, proposal.kind))
    return [seat for seat in present if seat.position not in out]


def _is_long_gone(table: Table, seat: Seat, kind: str) -> bool:
    """Someone who may never come back must not hold a veto."""
    game, now = table.game, timezone.now()
    left_at = now if seat.online else seat.last_seen or game.started_at or now
    if now - left_at <= _gone_after(game.pace):
        return False
    if game.is_live and kind != Kind.END:
        return True
    if game.is_live and game.rated:  # A dead phone must not let a losing rival call it off.
        return False
    # During a pause, an outage or a long round there is no reason to look in.
    losses = (TimedOut.__name__, Skipped.__name__)
    lost_turns = game.events.filter(kind__in=losses, data__seat=seat.position)
    return seat.position in table.state.ghosts or lost_turns.filter(created_at__gt=left_at).exists()


def _gone_after(pace: int) -> timedelta:
    return GONE_AFTER_TURNS * timedelta(hours=pace) or GONE_FROM_LIVE_GAME


def games_with_absent_voters() -> set[int]:
    """Where time alone may have settled a vote."""
    now, long_away = timezone.now(), Q()
    for pace in Game.Pace.values:
        long_away |= Q(game__pace=pace, left_at__lt=now - _gone_after(pace))
    seats = Seat.objects.alias(left_at=Coalesce("last_seen", "game__started_at")).filter(
        long_away, game_id__in=Proposal.objects.values("game_id"), bot=""
    )
    return set(seats.order_by().values_list("game_id", flat=True))


def is_approved(table: Table, proposal: Proposal) -> bool:
    deciding = voters(table, proposal)
    if not deciding and proposal.kind in (Kind.END, Kind.PACE) and not table.only_bots_play:
        return False  # With everyone away, either could cost them the game.
    return bool(proposal.approvals) and all(voter.pk in proposal.approvals for voter in deciding)


def withdraw_by_playing_on(table: Table, seat: Seat) -> None:
    """Whoever begins another turn no longer asks to stop."""
    requests = Proposal.objects.filter(game=table.game, seat=seat, kind__in=(Kind.PAUSE, Kind.END))
    if requests.delete()[0]:
        table.routine = False


def settle(table: Table) -> None:
    """Carry out what everyone has approved. Who counts can change without any vote."""
    for proposal in table.game.proposals.all():
        table.routine = False
        seat = table.seat_by_id(proposal.seat_id)
        if proposal.kind == Kind.SEAT and (
            devices.why_not_reissued(table, seat) or table.seat_of(proposal.user_id)
        ):
            proposal.delete()
        elif is_approved(table, proposal):
            proposal.delete()
            _carry_out(table, proposal, seat)
        if table.game.is_over:
            return


def _approve(table: Table, proposal: Proposal, seat: Seat) -> None:
    proposal.approvals = sorted({*proposal.approvals, seat.pk})
    proposal.save(update_fields=["approvals"])
    settle(table)


def _carry_out(table: Table, proposal: Proposal, seat: Seat) -> None:
    if proposal.kind == Kind.SEAT:
        devices.reissue(table, seat, proposal.user_id)
    elif proposal.kind == Kind.END:
        play.abandon(table, agreed=True)
    elif proposal.pace is not None:
        _set_pace(table, proposal.pace)
    else:
        table.game.paused = True
        clock.restart(table)


def _set_pace(table: Table, pace: int) -> None:
    table.game.pace = pace
    devices.drop_lapsed_claims(table)
    clock.restart(table)
    play.answer_if_automatic(table)

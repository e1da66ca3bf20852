from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db.models import Count, QuerySet

from games.engine.evolve import replay
from games.engine.state import Phase
from games.models import Game


class Command(BaseCommand):
    help = (
        "Check that each game's log replays to its stored state. It changes nothing, names no "
        "card, and is safe while games are being played."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("codes", nargs="*", metavar="code", help="(default: every game)")

    def handle(self, *args: Any, **options: Any) -> None:
        checked = damaged = 0
        for game in _with_counts(_chosen({code.strip().upper() for code in options["codes"]})):
            checked += 1
            if fault := _fault_in(game):
                damaged += 1
                self.stdout.write(f"{game.code}: {fault}")
        if damaged:
            raise CommandError(f"Damaged games: {damaged} of {checked}.")
        self.stdout.write(f"Games checked: {checked}. Each log replays to its stored state.")


def _chosen(codes: set[str]) -> QuerySet[Game]:
    if not codes:
        return Game.objects.all()
    games = Game.objects.filter(code__in=codes)
    if unknown := codes - set(games.values_list("code", flat=True)):
        raise CommandError(f"No game has the code {' or '.join(sorted(unknown))}.")
    return games


def _with_counts(games: QuerySet[Game]) -> Iterator[Game]:
    """One query reads a game and counts its events, so that no move can come in between."""
    for pk in list(games.order_by("pk").values_list("pk", flat=True)):
        yield from Game.objects.filter(pk=pk).annotate(logged=Count("events"))


def _fault_in(game: Game) -> str | None:
    logged: int = game.logged  # type: ignore[attr-defined]
    if logged != game.length:
        return f"its log has {logged} events, and should have {game.length}."
    if game.status == Game.Status.LOBBY:
        return "it has a log, but has not started." if logged else None
    try:
        log = game.read_log()
        state, stored = replay(log), game.read_state()
    except Exception as error:  # Its own text could name a card.
        return f"its log cannot be replayed ({type(error).__name__})."
    if len(log) != logged:
        return "its log has a gap."
    agreements = {
        "snapshot": stored == state,
        "status": game.is_over == (state.phase is Phase.OVER),
        "turn": game.turn == state.turn,
        "phase": game.phase == state.phase,
        "awaited seat": game.awaited == state.awaited,
        "winner": game.winner == state.winner,
        "seats": tuple(game.seats.values_list("suspect", flat=True)) == state.suspects,
    }
    wrong = [name for name, agrees in agreements.items() if not agrees]
    return f"its log disagrees with its {', '.join(wrong)}." if wrong else None

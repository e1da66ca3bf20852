"""A review's findings with today's names put to them."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from games.deduction.sheet import percent
from games.models import Seat
from games.stats.charts import Chart, Series, line_chart
from games.table import Table

from .findings import Findings, Proof


class Reasoning(NamedTuple):
    proof: Proof
    sentences: list[SafeString]


@dataclass(frozen=True)
class Report:
    """One player's game."""

    seat: Seat
    found: Findings
    names: tuple[str, ...]

    @property
    def left(self) -> list[int]:
        """Solutions by turn, for as long as the player could still win."""
        ghost_on = self.found.ghost_on
        return self.found.left if ghost_on is None else self.found.left[: ghost_on + 1]

    def standing(self, turn: int) -> tuple[Seat, int, int]:
        """The seat, its solutions after `turn`, and how many that turn ruled out."""
        left = self.found.left
        return self.seat, left[turn], left[max(turn - 1, 0)] - left[turn]

    @property
    def knew_too_late(self) -> bool:
        certain_on, ghost_on = self.found.certain_on, self.found.ghost_on
        if certain_on is None or ghost_on is None or self.found.chance_on:
            return False
        return certain_on >= ghost_on

    @property
    def odds(self) -> str:
        gamble = self.found.gamble
        return percent(gamble.winning_deals, gamble.deals) if gamble else ""

    @property
    def better_odds(self) -> str:
        """Those of the likeliest solution, if the player accused a less likely one."""
        gamble = self.found.gamble
        best = percent(gamble.best_deals, gamble.deals) if gamble else ""
        return "" if best == self.odds else best

    @property
    def reasoning(self) -> list[Reasoning]:
        names = [format_html("<bdi>{}</bdi>", name) for name in self.names]
        return [
            Reasoning(
                proof,
                [format_html(escape(sentence), *names) for sentence in proof.sentences],
            )
            for proof in self.found.proofs
        ]


def reports_for(table: Table, findings: list[Findings]) -> list[Report]:
    pairs = zip(table.seats, findings, strict=True)
    return [Report(seat, found, table.names) for seat, found in pairs]


def first_with_a_chance(reports: list[Report]) -> Report | None:
    """Who could have won first without guessing."""
    able = {report.found.chance_on: report for report in reports if report.found.chance_on}
    return able[min(able)] if able else None


def solutions_chart(reports: list[Report]) -> Chart:
    labels = ["Deal", *range(1, len(reports[0].found.left))]
    series = [Series(report.seat.name, report.left, report.seat.suspect) for report in reports]
    return line_chart("Solutions left, turn by turn", "Turn", labels, series, log=True)

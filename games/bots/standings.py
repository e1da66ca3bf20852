"""The arena's results, added up by bot."""

from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt

import numpy as np

from .arena import Result

_Z = 1.96  # For 95% intervals.


@dataclass
class Tally:
    seats: int
    wins: int = 0
    wrong: int = 0
    faults: int = 0
    first_fault: str = ""
    seconds: "array[float]" = field(default_factory=lambda: array("f"))


class Standings:
    def __init__(self, seats: Sequence[str]) -> None:
        self.bots = {name: Tally(count) for name, count in Counter(seats).items()}
        self.games = self.rounds = self.unsolved = 0

    def add(self, result: Result) -> None:
        self.games += 1
        self.rounds += result.rounds
        self.unsolved += result.winner is None
        for seat, (name, conduct) in enumerate(zip(result.names, result.conduct, strict=True)):
            tally = self.bots[name]
            tally.wins += seat == result.winner
            tally.wrong += seat in result.wrong
            tally.faults += len(conduct.faults)
            tally.first_fault = tally.first_fault or next(iter(conduct.faults), "")
            tally.seconds.extend(conduct.seconds)

    def as_json(self) -> dict[str, object]:
        bots = {
            name: {"seats": tally.seats, "wins": tally.wins, "wrong": tally.wrong}
            for name, tally in self.bots.items()
        }
        return {"games": self.games, "bots": bots}

    def as_table(self) -> str:
        heading = ["Bot", "Seats", "Wins", "Per seat", "95% interval", "Wrong accusations"]
        rows = [[*heading, "Decision: mean", "99th percentile"]]
        rows += [self._row(name, tally) for name, tally in self.bots.items()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
            for name, *cells in rows
        ]
        summary = (
            f"Games: {self.games}. Without a winner: {self.unsolved}. "
            f"Rounds in a game: {self.rounds / self.games:.1f} on average."
        )
        return "\n".join([*lines, "", summary])

    def _row(self, name: str, tally: Tally) -> list[str]:
        # A game has one winner at most, so the games are the trials, however many seats a bot has.
        low, high = (bound / tally.seats for bound in wilson_interval(tally.wins, self.games))
        milliseconds = np.array(tally.seconds) * 1000
        return [
            name,
            str(tally.seats),
            str(tally.wins),
            f"{tally.wins / self.games / tally.seats:.1%}",
            f"{low:.1%} to {high:.1%}",
            str(tally.wrong),
            f"{milliseconds.mean():.2f} ms" if tally.seconds else "-",
            f"{np.percentile(milliseconds, 99):.2f} ms" if tally.seconds else "-",
        ]


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    middle = wins + _Z**2 / 2
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max(middle - reach, 0) / (games + _Z**2), (middle + reach) / (games + _Z**2)

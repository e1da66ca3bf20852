"""Line charts, laid out here and drawn by templates/stats/chart.html."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

# In the SVG's units, which are about a pixel each on a small phone.
WIDTH, HEIGHT = 320, 170
LEFT, RIGHT, TOP, BOTTOM = 40, 310, 10, 146
MOST_STEPS = 4


class Series(NamedTuple):
    name: str
    values: Sequence[float]  # One for each of the chart's labels; it may stop early.
    style: str = ""  # A CSS class that sets --series, such as a suspect's id.


class Mark(NamedTuple):
    at: float
    text: str


class Line(NamedTuple):
    series: Series
    points: str
    end: tuple[float, float]


@dataclass(frozen=True)
class Chart:
    title: str
    x_title: str
    lines: list[Line]
    x_marks: list[Mark]
    y_marks: list[Mark]
    rows: list[tuple[str, list[str]]]  # The text equivalent.

    width, height, left, right = WIDTH, HEIGHT, LEFT, RIGHT


def line_chart(
    title: str, x_title: str, labels: Sequence[object], series: Sequence[Series], log: bool = False
) -> Chart:
    """A chart of whole numbers. On a log scale, anything under 1 is drawn at 1."""

    def scaled(value: float) -> float:
        return math.log10(max(value, 1)) if log else value

    heights = [scaled(value) for each in series for value in each.values]
    ticks = _ticks(min(heights, default=0), max(heights, default=0))

    def x(index: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * index / max(len(labels) - 1, 1), 1)

    def y(height: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (height - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    lines = []
    for each in series:
        if points := [(x(index), y(scaled(value))) for index, value in enumerate(each.values)]:
            lines.append(Line(each, " ".join(f"{a},{b}" for a, b in points), points[-1]))
    marked = sorted({0, (len(labels) - 1) // 2, len(labels) - 1}) if labels else []
    return Chart(
        title=title,
        x_title=x_title,
        lines=lines,
        x_marks=[Mark(x(index), str(labels[index])) for index in marked],
        y_marks=[Mark(y(tick), _short(10**tick if log else tick)) for tick in ticks],
        rows=[
            (str(label), [_cell(line.series.values, index) for line in lines])
            for index, label in enumerate(labels)
        ],
    )


def _ticks(least: float, most: float) -> range:
    """Round, evenly spaced numbers that span the values."""
    rough = max((most - least) / MOST_STEPS, 1)
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * size for size in (1, 2, 5, 10) if unit * size >= rough)
    first = math.floor(least / step)
    last = max(math.ceil(most / step), first + 1)
    return range(first * step, last * step + 1, step)


def _short(number: int) -> str:
    for size, suffix in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if number >= max(size, 10_000):
            return f"{number / size:g}{suffix}"
    return str(number)


def _cell(values: Sequence[float], index: int) -> str:
    return f"{values[index]:,.0f}" if index < len(values) else ""

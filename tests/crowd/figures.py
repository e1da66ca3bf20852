"""Options and Markdown that the benchmarks share."""

import signal
from argparse import ArgumentParser
from math import ceil

from tests.crowd.site import MODES


def options_for(description, parts=()):
    # Like Ctrl-C, a `kill` must stop the servers too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    parser = ArgumentParser(description=description)
    parser.add_argument("--mode", choices=MODES, nargs="+", default=MODES)
    if parts:
        parser.add_argument("--part", choices=list(parts), nargs="+", default=list(parts))
    return parser


def percentile(values, rank):
    return sorted(values)[ceil(len(values) * rank / 100) - 1]


def ms(seconds, rank=50):
    return f"{1000 * percentile(seconds, rank):,.1f} ms"


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_heading(*cells):
    print_row(*cells)
    print("|---|" + "---:|" * (len(cells) - 1))


def print_columns(subject, columns):
    """`columns` gives each column's figures by row."""
    print_heading(subject, *(name.capitalize() for name in columns))
    for row in next(iter(columns.values())):
        print_row(row, *(figures[row] for figures in columns.values()))

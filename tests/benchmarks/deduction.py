"""Time and memory of deduction, on distinct positions from seeded games, each counted afresh."""

import tracemalloc
from random import Random
from statistics import median, quantiles
from time import perf_counter

from games.deduction.count import count
from games.deduction.position import position_for
from games.deduction.sheet import Level, sheet_for
from games.deduction.why import explain
from games.engine.view import view_for
from tests.deduction.games import NAMES, moments

GAMES = 15
WHYS = 400
TRACED = 40  # Tracing slows a call, so memory is measured apart, on the slowest.


def measure(function, calls):
    times = []
    for arguments in calls:
        count.cache_clear()
        began = perf_counter()
        function(*arguments)
        times.append(1000 * (perf_counter() - began))
    slowest = sorted(range(len(calls)), key=times.__getitem__)[-TRACED:]
    peak = 0
    for at in slowest:
        count.cache_clear()
        tracemalloc.start()
        function(*calls[at])
        peak = max(peak, tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    p99 = quantiles(times, n=100, method="inclusive")[-1]
    return f"{len(calls)} | {median(times):.2f} | {p99:.2f} | {max(times):.1f} | {peak / 1e6:.2f}"


def workloads(players):
    views = [
        view_for(state, seat)
        for seed in range(GAMES)
        for state in moments(seed, players, wrong_on=(12,) if seed % 5 == 0 else ())
        for seat in range(players)
    ]
    fresh = {position_for(view): view for view in views}
    deduced = [
        (view, card, column, NAMES)
        for view in fresh.values()
        for card, row in sheet_for(view, Level.INSPECTOR).rows.items()
        for column, cell in enumerate(row.cells)
        if cell.deduced
    ]
    yield "Count", count, [(position,) for position in fresh]
    yield "Why?", explain, Random(players).sample(deduced, WHYS)
    yield "Clerk's marks", sheet_for, [(view, Level.CLERK) for view in fresh.values()]
    yield "Inspector's marks", sheet_for, [(view, Level.INSPECTOR) for view in fresh.values()]


def main():
    print("| Work | Players | Calls | Median ms | 99th percentile ms | Worst ms | Peak MB |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for players in range(3, 7):
        for name, function, calls in workloads(players):
            print(f"| {name} | {players} | {measure(function, calls)} |", flush=True)


if __name__ == "__main__":
    main()

"""Phones that sit on a game's page and do nothing: six to a table, with the page's heartbeat."""

import asyncio
import resource
from contextlib import AsyncExitStack

import psutil

from tests.crowd.figures import ms, options_for, print_heading, print_row
from tests.crowd.party import SEATS, parties, phones_of
from tests.crowd.site import cpu_seconds, running

SAMPLE_EVERY = 2  # Seconds.
TABLES_TRIED = 30


async def hold(webs, seconds):
    """The most megabytes, and the largest share of a core, that any one web process takes."""
    before, peak = [cpu_seconds(web) for web in webs], 0
    samples = max(1, round(seconds / SAMPLE_EVERY))
    for _ in range(samples):
        await asyncio.sleep(SAMPLE_EVERY)
        peak = max(peak, *(psutil.Process(web.pid).memory_info().rss for web in webs))
    busy = max(cpu_seconds(web) - start for web, start in zip(webs, before, strict=True))
    return peak / 1e6, busy / (samples * SAMPLE_EVERY)


async def measure(mode, site, options):
    tables = []
    async with AsyncExitStack() as stack:
        for sockets in sorted(options.sockets):
            more = -(-sockets // SEATS) - len(tables)
            tables += await stack.enter_async_context(parties(site.urls, more))
            megabytes, core = await hold(site.webs, options.seconds)
            phones = phones_of(tables)
            # An open socket is not yet a working one.
            moves = [await party.move() for party in tables[:: -(-len(tables) // TABLES_TRIED)]]
            print_row(
                mode.capitalize(),
                f"{len(phones):,}",
                len(site.webs),
                sum(phone.drops for phone in phones),
                f"{megabytes:.0f} MB",
                f"{core:.1%}",
                ms(moves),
            )


def main():
    parser = options_for(__doc__)
    parser.add_argument("--sockets", type=int, nargs="+", default=[1000, 5000])
    parser.add_argument("--seconds", type=float, default=300, help="to hold each count")
    options = parser.parse_args()
    # Each phone has a socket and an HTTP connection.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * max(options.sockets) + 100), hard))
    print_heading(
        f"Idle for {options.seconds:g} s",
        "Sockets",
        "Web processes",
        "Dropped",
        "Memory a process",
        "CPU a process",
        "A move afterwards",
    )
    for mode in options.mode:
        with running(mode) as site:
            asyncio.run(measure(mode, site, options))


if __name__ == "__main__":
    main()

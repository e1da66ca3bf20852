"""Real games through the forms and sockets, six players a table, beside the stack's floor.

A move is timed from its POST until it is answered and all six phones have the update.
"""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random
from time import perf_counter, process_time

from tests.crowd.figures import ms, options_for, print_columns
from tests.crowd.party import Party, parties, phones_of, require_sockets
from tests.crowd.phone import Phone
from tests.crowd.site import running
from tests.support.server import CHECKOUT

WITH_FLOOR = {"DJANGO_SETTINGS_MODULE": "tests.benchmarks.floor.settings", "PYTHONPATH": CHECKOUT}
WARM_UP_MOVES = 20
ROUNDS = 4  # The game and the floor take turns, so that a change in the machine meets both.
PACE = 2  # Seconds between a table's moves.


@asynccontextmanager
async def floors_beside(tables):
    """The same people, each with a second socket on a bare board."""
    floors = [
        Party(f"/floor/{number}/", [Phone(phone.url, phone.cookies) for phone in party.phones])
        for number, party in enumerate(tables, 1)
    ]
    try:
        yield [await floor.watch() for floor in floors]
    finally:
        for floor in floors:
            await floor.aclose()


async def warm_up(tables):
    async def play(party):
        for _ in range(WARM_UP_MOVES):
            await party.move()

    await asyncio.gather(*map(play, tables))
    require_sockets(tables)


async def lone(site, options):
    async with parties(site.urls, 1) as tables, floors_beside(tables) as floors:
        await warm_up(tables + floors)
        pairs = [(await tables[0].move(), await floors[0].move()) for _ in range(options.moves)]
        require_sockets(tables + floors)
    game, floor = zip(*pairs, strict=True)
    return {
        "A lone table: median": ms(game),
        "A lone table: 95th percentile": ms(game, 95),
        "A lone table: the floor's median": ms(floor),
    }


@dataclass
class Tally:
    moves: int = 0
    seconds: float = 0
    server_cpu: float = 0
    client_cpu: float = 0

    @property
    def rate(self):
        return self.moves / self.seconds

    async def flat_out(self, site, tables, seconds):
        async def play(party):
            while perf_counter() < began + seconds:
                await party.move()
                self.moves += 1

        server, client, began = site.cpu_seconds(), process_time(), perf_counter()
        await asyncio.gather(*map(play, tables))
        self.seconds += perf_counter() - began
        self.client_cpu += process_time() - client
        self.server_cpu += site.cpu_seconds() - server

    def costs(self, name):
        share = self.client_cpu / (self.client_cpu + self.server_cpu)
        return {
            f"Server CPU an action: {name}": f"{1000 * self.server_cpu / self.moves:.2f} ms",
            f"Load generator's CPU an action, and its share: {name}": (
                f"{1000 * self.client_cpu / self.moves:.2f} ms, {share:.0%}"
            ),
        }


async def saturation(site, options):
    game, floor = Tally(), Tally()
    async with parties(site.urls, options.busy_tables) as tables, floors_beside(tables) as floors:
        await warm_up(tables + floors)
        phones = phones_of(tables)
        before = sum(phone.received for phone in phones)
        for _ in range(ROUNDS):
            await game.flat_out(site, tables, options.seconds / ROUNDS)
            await floor.flat_out(site, floors, options.seconds / ROUNDS)
        sent = sum(phone.received for phone in phones) - before
        require_sockets(tables + floors)
    return {
        "Actions a second at saturation": f"{game.rate:.0f}",
        "The floor's actions a second": f"{floor.rate:.0f}",
        "Share of the floor": f"{game.rate / floor.rate:.0%}",
        **game.costs("game"),
        **floor.costs("floor"),
        "Bytes that a move sends each phone": f"{sent / game.moves / len(tables[0].phones):,.0f}",
    }


async def paced(site, options):
    """Moves are timed from when they were due, so that a slow answer cannot hide the next one."""
    times, rng = [], Random(0)

    async def play(party, first):
        for number in range(max(1, round(options.seconds / PACE))):
            due = first + number * PACE
            await asyncio.sleep(due - perf_counter())
            await party.move()
            times.append(perf_counter() - due)

    async with parties(site.urls, options.tables) as tables:
        # Tables at different points of a turn, rather than all rolling at once.
        for party in tables:
            for _ in range(rng.randrange(10)):
                await party.move()
        began = perf_counter()
        await asyncio.gather(*(play(party, began + rng.uniform(0, PACE)) for party in tables))
        require_sockets(tables)
    name = f"{options.tables} tables, each acting every {PACE} s"
    return {f"{name}: median": ms(times), f"{name}: 95th percentile": ms(times, 95)}


PARTS = {"lone": lone, "saturation": saturation, "paced": paced}


def main():
    parser = options_for(__doc__, PARTS)
    parser.add_argument("--seconds", type=float, default=20, help="of each timed load")
    parser.add_argument("--tables", type=int, default=100, help="in the paced part")
    parser.add_argument("--busy-tables", type=int, default=24, help="at saturation")
    parser.add_argument("--moves", type=int, default=200, help="at the lone table")
    options = parser.parse_args()
    columns = {mode: {} for mode in options.mode}
    for mode, figures in columns.items():
        for part in options.part:
            # A new site each time, or the last part's players would be seen leaving.
            with running(mode, **WITH_FLOOR) as site:
                figures |= asyncio.run(PARTS[part](site, options))
    print_columns("Load", columns)


if __name__ == "__main__":
    main()

"""Every page and request that players call, one at a time, over HTTP on a real server."""

import asyncio
import re
from collections import defaultdict
from contextlib import AsyncExitStack, aclosing
from math import ceil
from random import Random
from time import perf_counter

from games.engine.cards import CARDS
from tests.crowd.figures import ms, options_for, print_heading, print_row
from tests.crowd.party import parties
from tests.crowd.phone import Phone
from tests.crowd.site import running

INSPECTOR = {"notepad": "inspector"}
SHORT_GAME, LONG_GAME = 50, 2000  # Events.
MOST_MOVES = 100  # Into a game, for the notepad's positions: about 25 suggestions.
WARM_UPS = 3

_DEDUCED = re.compile(r'value="([\w.]+)" form="ask-why"')


class Stopwatch:
    def __init__(self):
        self.times = defaultdict(list)

    async def __call__(self, name, request, status=200):
        began = perf_counter()
        answer = await request
        self.times[name].append(perf_counter() - began)
        return answer.expect(status)


async def arrive(url, timed):
    """Two new visitors start games in both ways."""
    async with aclosing(Phone(url)) as host, aclosing(Phone(url)) as guest:
        await timed("Home, first visit", host.get("/"))
        await timed("Rules", host.get("/rules/"))
        await timed("Play now", host.post("/play-now/"), 302)
        path = (await timed("Host a table", host.post("/host/"), 302)).headers["Location"]
        await timed("Lobby, for its host", host.get(path))
        await timed("Enter a code", guest.get(f"/join/?code={path.split('/')[2]}"), 302)
        await timed("Lobby, for a newcomer", guest.get(path))
        await timed("Join", guest.send(f"{path}join/", {"name": "Guest"}), 204)
        await timed("Add a bot", host.send(f"{path}add-bot/", {"level": "novice"}), 204)
        await timed("Start", host.send(f"{path}start/"), 204)
        await timed("Home, with games", host.get("/"))
        await timed("Next game", host.get("/next/"), 302)


async def look(party, name, timed):
    phone, path = party.rng.choice(party.phones), party.path
    await timed(f"Game page, {name}", phone.get(path))
    await timed(f"Table screen, {name}", phone.get(f"{path}table/"))
    await timed(f"Whole log, {name}", phone.get(f"{path}log/"))


async def fidget(party, timed):
    """What goes on between moves. A form is timed until the phones that it concerns show it."""
    phone, path = party.rng.choice(party.phones), party.path

    async def shown(form, data, by):
        answer = (await phone.send(f"{path}{form}/", data)).expect(204)
        await asyncio.wait_for(by.reaches(answer.revision), 60)
        return answer

    mark = {"cell": f"{party.rng.choice(CARDS)}.1", "symbol": "m"}
    await timed("Notepad mark, until shown", shown("mark", mark, phone), 204)
    await timed("Undo, until shown", shown("undo", {}, phone), 204)
    notes = {"text": f"Notes {party.rng.random()}"}
    await timed("Notes, until shown", shown("notes", notes, phone), 204)
    await timed("Table talk, until all six have it", shown("say", {"text": "Hm."}, party), 204)
    await timed("Poll, nothing new", phone.poll(), 204)
    await timed("Poll, catching up", phone.poll(force=True))


async def everyday(site, samples):
    async with parties(site.urls, 2) as (short, long):
        await short.play_to(SHORT_GAME)
        await long.play_to(LONG_GAME)
        for repeats in (WARM_UPS, samples):
            timed = Stopwatch()
            for _ in range(repeats):
                await arrive(site.urls[0], timed)
                await look(short, f"{SHORT_GAME} events", timed)
                await look(long, f"{LONG_GAME:,} events", timed)
                await fidget(short, timed)
    return timed.times


async def read_notepad(earlier, name, timed, rng):
    async with aclosing(Phone(earlier.url, earlier.cookies)) as phone:
        page = await timed(f"{name}: notepad page", phone.get(f"{earlier.path}?tab=notepad"))
        if deduced := _DEDUCED.findall(page.text):
            why = f"{earlier.path}why/?cell={rng.choice(deduced)}"
            await timed(f"{name}: Why?", phone.request("GET", why, headers={"HX-Request": "true"}))


async def inspector(site, samples):
    """Each notepad is read once, from a server that has restarted since its game was played."""
    timed, rng, games = Stopwatch(), Random(0), []
    async with AsyncExitStack() as stack:
        for people in (3, 4, 5, 6):
            name = f"Inspector, {people} players"
            count = ceil(samples / (people - 1))
            tables = parties(site.urls, count, people=people, options=INSPECTOR)
            for party in await stack.enter_async_context(tables):
                moves = [await party.move() for _ in range(rng.randint(1, MOST_MOVES))]
                timed.times[f"{name}: a move, with every notepad"] += moves
                games.append((name, party))
    for web in site.webs:
        await asyncio.to_thread(web.restart)
    # The awaited player's notepad is drawn whenever anyone comes or goes, so it is never fresh.
    # Those serve to warm the server up.
    for name, party in games:
        await read_notepad(party.awaited, name, Stopwatch(), rng)
        for phone in party.phones:
            if phone is not party.awaited:
                await read_notepad(phone, name, timed, rng)
    return dict(sorted(timed.times.items()))


PARTS = {"everyday": everyday, "inspector": inspector}


def main():
    parser = options_for(__doc__, PARTS)
    parser.add_argument("--samples", type=int, default=100, help="of each request")
    options = parser.parse_args()
    found = {mode: {} for mode in options.mode}
    for mode, times in found.items():
        for part in options.part:
            # Bots that take their time stay out of the figures.
            with running(mode, CLUE_BOT_PACE=30) as site:
                times |= asyncio.run(PARTS[part](site, options.samples))
    ranks = {"median": 50, "99th": 99}
    print_heading("Request", *(f"{m.capitalize()}: {rank}" for m in found for rank in ranks))
    for name in times:
        # A short run may meet no deduction to ask about.
        if all(name in each for each in found.values()):
            figures = (ms(each[name], rank) for each in found.values() for rank in ranks.values())
            print_row(name, *figures)


if __name__ == "__main__":
    main()

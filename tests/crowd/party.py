"""The phones at one table."""

import asyncio
from contextlib import asynccontextmanager
from itertools import cycle
from random import Random
from time import perf_counter

from tests.crowd.phone import Phone

SEATS = 6
AT_ONCE = 4  # Tables being set up.


class Party:
    def __init__(self, path, phones, seed=0):
        self.path, self.phones, self.rng = path, phones, Random(seed)

    @classmethod
    async def gather(cls, urls, people=SEATS, bots=(), options=None, seed=0, kind=Phone):
        """New guests, spread over `urls`, host, join and start a game through its forms."""
        urls = cycle(urls)
        host = kind(next(urls))
        (await host.get("/")).expect(200)
        guests = [kind(next(urls)) for _ in range(people - 1)]
        path = (await host.post("/host/")).expect(302).headers["Location"]
        for number, guest in enumerate(guests):
            (await guest.get(path)).expect(200)
            (await guest.send(f"{path}join/", {"name": f"Guest {number}"})).expect(204)
        for level in bots:
            (await host.send(f"{path}add-bot/", {"level": level})).expect(204)
        if options:
            chosen = {"pace": 0, "timer": 0, "notepad": "clerk"} | options
            (await host.send(f"{path}options/", chosen)).expect(204)
        (await host.send(f"{path}start/")).expect(204)
        return cls(path, [host, *guests], seed)

    async def watch(self):
        for phone in self.phones:
            phone.watch(self.path)
        return await self.in_step()

    async def in_step(self):
        """Wait until every phone has a screen, and has seen the others arrive."""
        await self.reaches(1)
        await self.reaches(max(phone.revision for phone in self.phones))
        return self

    async def reaches(self, revision):
        async with asyncio.timeout(60):
            for phone in self.phones:
                await phone.reaches(revision)

    @property
    def awaited(self):
        return next((phone for phone in self.phones if phone.prompt), None)

    async def move(self):
        """Make the next move. Gives the seconds from its POST until every phone shows it."""
        phone = self.awaited
        address, data = phone.choose(self.rng)
        began = perf_counter()
        answer = (await phone.send(address, data)).expect(204)
        await self.reaches(answer.revision)
        return perf_counter() - began

    async def play_to(self, events):
        while self.phones[0].length < events:
            await self.move()

    async def aclose(self):
        await asyncio.gather(*(phone.aclose() for phone in self.phones))


@asynccontextmanager
async def parties(urls, count, **how):
    """`count` games in play, with every phone on its socket."""
    found, door = [], asyncio.Semaphore(AT_ONCE)

    async def seat(seed):
        async with door:
            found.append(party := await Party.gather(urls, seed=seed, **how))
            await party.watch()

    try:
        await asyncio.gather(*map(seat, range(count)))
        yield found
    finally:
        for party in found:
            await party.aclose()


def phones_of(tables):
    return [phone for party in tables for phone in party.phones]


def require_sockets(tables):
    """A phone that lost its socket was polling, which is not what is being measured."""
    drops = sum(phone.drops for phone in phones_of(tables))
    assert not drops, f"{drops} sockets dropped."

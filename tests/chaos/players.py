"""People who keep playing whatever happens, and now and then send several moves at once."""

import asyncio
import re
from contextlib import suppress
from functools import partial
from itertools import count, cycle, islice
from random import Random
from time import monotonic

from games.engine.cards import SUSPECTS
from tests.chaos.ledger import ACCEPTED, Attempt, Choice
from tests.crowd.party import Party
from tests.crowd.phone import NETWORK_ERRORS, Phone, regions_in

SOCKET_GRACE = 0.6  # As in static/js/game/forms.js.
CONFLICT_SHARE = 0.25
DETAILS = ("to", "card", "suspect", "weapon", "room")
LINE_UPS = (
    {"people": 6},
    {"people": 1, "bots": ("novice", "novice", "logician")},
    {"people": 3, "bots": ("novice", "logician")},
    {"people": 3},
)

_LINE = re.compile(r'<li id="(e\d+)"(.*?)</li>', re.DOTALL)


class Person(Phone):
    """A phone that also keeps its log, and notes every answer that it should not have had."""

    def __init__(self, url, cookies=(), *, crowd):
        super().__init__(url, cookies, timeout=10)
        self.crowd, self.lines, self.is_over = crowd, {}, False

    async def request(self, method, path, data=None, headers=()):
        answer = await super().request(method, path, data, headers)
        if answer.status >= 400 and answer.status != 409:
            self.crowd.errors.append((monotonic(), answer.status, path.partition("?")[0]))
        return answer

    def show(self, html):
        super().show(html)
        if "screen" in regions_in(html):
            self.lines.clear()
        self.lines = self.lines | {n: x for n, x in _LINE.findall(html) if n not in self.lines}
        self.is_over |= 'id="result"' in html

    async def differences(self):
        """How this phone's screen differs from the page that a reload would bring."""
        page = (await self.get(self.path)).expect(200).text
        regions, lines = regions_in(page), _LINE.findall(page)
        assert {"actions", "hand", "screen"} <= regions.keys()
        assert lines
        found = [name for name in regions if self.regions.get(name) != regions[name]]
        if list(self.lines.items())[-len(lines) :] != lines:
            found.append("log")
        return found if self.socket else [*found, "no socket"]


class Crowd:
    """Keeps `tables` games going: when one ends, new people start another."""

    def __init__(self, urls, tables):
        self.urls, self.tables, self.rng = urls, tables, Random(0)
        self.attempts, self.errors, self.parties, self.phones = [], [], [], []
        self.suspects = {}
        self.playing = True

    async def start(self):
        line_ups = list(islice(cycle(LINE_UPS), self.tables))
        first = [await self.gather(line_up) for line_up in line_ups]
        self._games = asyncio.gather(*map(self._keep_playing, first, line_ups))

    async def stop(self):
        self.playing = False
        await self._games

    async def aclose(self):
        await asyncio.gather(*(phone.aclose() for phone in self.phones))

    def _person(self, url, cookies=()):
        self.phones.append(person := Person(url, cookies, crowd=self))
        return person

    async def gather(self, line_up):
        urls = self.rng.sample(self.urls, len(self.urls))
        party = await Party.gather(urls, seed=len(self.parties), kind=self._person, **line_up)
        # People take the suspects in order as they join.
        self.suspects |= zip(party.phones, SUSPECTS, strict=False)
        self.parties.append(party)
        for phone in party.phones:
            phone.watch(party.path)
        return party

    async def _keep_playing(self, party, line_up):
        while self.playing:
            await asyncio.gather(*map(partial(self._play, party), party.phones))
            for pause in count():
                if not self.playing:
                    return
                # An unexpected answer is already in `errors`.
                with suppress(AssertionError, *NETWORK_ERRORS):
                    party = await self.gather(line_up)
                    break
                await asyncio.sleep(min(pause, 2))

    async def _play(self, party, person):
        # A second tab, on another web process if there is one.
        other = next((url for url in self.urls if url != person.url), person.url)
        tab, earlier = self._person(other, person.cookies), {}
        while self.playing and not person.is_over:
            await asyncio.sleep(party.rng.uniform(0.2, 0.6))
            if not person.prompt:
                continue
            address, data = person.choose(party.rng)
            moves = [(person, address, data)]
            if party.rng.random() < CONFLICT_SHARE:
                moves += [(person, address, data), (tab, *person.choose(party.rng))]
                if address in earlier:  # The Back button: legal now, but from an earlier turn.
                    moves.insert(0, (tab, address, earlier[address]))
            earlier[address] = data
            await asyncio.gather(*(self._send(person, *move) for move in moves))

    async def _send(self, person, sender, address, data):
        sent, answer = monotonic(), None
        with suppress(*NETWORK_ERRORS):
            answer = await sender.send(address, data)
        _, code, action = address.strip("/").split("/")
        details = tuple(data[name] for name in DETAILS if name in data)
        choice, status = Choice(self.suspects[person], action, details), answer and answer.status
        self.attempts.append(Attempt(code, int(data["version"]), choice, status, sent, monotonic()))
        if status == ACCEPTED and sender is person:
            try:
                await asyncio.wait_for(person.reaches(answer.revision), SOCKET_GRACE)
            except TimeoutError:
                await person.poll_quietly(force=True)

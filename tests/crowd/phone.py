"""What static/js/game does on the network, without a browser.

It shares the machine with the server that it measures, so it reads frames with a few regular
expressions and parses no HTML.
"""

import asyncio
import re
from collections import defaultdict
from contextlib import suppress
from itertools import count
from random import random
from typing import NamedTuple

import aiohttp

from tests.support.player import Form, aimless_move

# The page's own timings, in seconds.
HEARTBEAT, PATIENCE, POLL_EVERY, RETRY_AT_MOST_EVERY = 10, 4, 1.5, 15

NETWORK_ERRORS = (aiohttp.ClientError, OSError)

_MARKER = re.compile(r'data-revision="(\d+)" data-length="(\d+)"[^>]*>')
_PROMISED = re.compile(r'data-digests="([\w.]+)"')
_REGION = re.compile(r'data-digest="(\w+)"[^>]*? id="([\w-]+)"')
_FORM = re.compile(r'<form name="(\w+)" method="post" action="([^"]+)"(.*?)</form>', re.DOTALL)
_CONTROL = re.compile(r' name="(\w+)" value="([^"]*)"')


class Answer(NamedTuple):
    status: int
    headers: dict
    text: str

    def expect(self, *statuses):
        assert self.status in statuses, f"{self.status}: {self.text[-300:]}"
        return self

    @property
    def revision(self):
        return int(self.headers["Clue-Revision"])


def regions_in(html):
    return {name: digest for digest, name in _REGION.findall(html)}


def forms_in(html):
    for name, action, inside in _FORM.findall(html):
        choices = defaultdict(list)
        for field, value in _CONTROL.findall(inside):
            choices[field].append(value)
        yield Form(name, action, {}, choices)


class Phone:
    """One person's cookies and, once `watch` is called, their game page."""

    def __init__(self, url, cookies=(), timeout=60):
        self.url, self.cookies = url, dict(cookies)
        self.http = aiohttp.ClientSession(
            cookie_jar=aiohttp.DummyCookieJar(), timeout=aiohttp.ClientTimeout(timeout)
        )
        self.path = self.socket = self.prompt = None
        self.revision = self.length = self.received = self.drops = 0
        self.regions = {}
        self._changed = asyncio.Event()
        self._tasks = set()

    async def request(self, method, path, data=None, headers=()):
        async with self.http.request(
            method,
            self.url + path,
            data=data,
            headers=self._headers() | dict(headers),
            allow_redirects=False,
        ) as response:
            self.cookies |= {name: cookie.value for name, cookie in response.cookies.items()}
            return Answer(response.status, response.headers, (await response.read()).decode())

    async def get(self, path):
        return await self.request("GET", path)

    async def post(self, path, data=(), headers=()):
        data = dict(data, csrfmiddlewaretoken=self.cookies["csrftoken"])
        return await self.request("POST", path, data, headers)

    async def send(self, path, data=()):
        """Send a form as the game page's script does."""
        answer = await self.post(f"{path}?{self._whereabouts()}", data, {"HX-Request": "true"})
        if answer.status == 409:
            self.apply(answer.text)
        return answer

    def choose(self, rng):
        """The address and data of an aimless move, from the prompt on screen."""
        form, data = aimless_move(list(forms_in(self.prompt)), rng)
        return form.action, data

    def watch(self, path):
        self.path = path
        self.spawn(self._stay_connected())

    def spawn(self, coroutine):
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def reaches(self, revision):
        while self.revision < revision:
            self._changed.clear()
            await self._changed.wait()

    def apply(self, html):
        """Show a frame or a page. False if this phone now differs from the server's idea of it."""
        marker = _MARKER.search(html)
        if not marker or int(marker[1]) < self.revision:
            return True
        self.revision, self.length = int(marker[1]), int(marker[2])
        self.show(html)
        self._changed.set()
        promised = _PROMISED.search(marker[0])
        return not promised or set(promised[1].split(".")) <= set(self.regions.values())

    def show(self, html):
        regions = regions_in(html)
        if "screen" in regions:
            self.regions.clear()
        self.regions |= regions
        if "actions" in regions:
            start = html.find('id="actions" data-scope=')
            self.prompt = html[start:] if start >= 0 else None

    async def poll(self, force=False):
        since = "" if force else f"&revision={self.revision}"
        answer = await self.get(f"{self.path}updates/?{self._whereabouts()}{since}")
        if answer.status == 200 and not self.apply(answer.text):
            self.spawn(self.poll_quietly(force=True, after=0.2))
        return answer

    async def poll_quietly(self, force=False, after=0):
        await asyncio.sleep(after)
        with suppress(*NETWORK_ERRORS):
            await self.poll(force)

    async def aclose(self):
        tasks = list(self._tasks)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self.http.close()

    def _headers(self):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": cookies, "Origin": self.url}

    def _whereabouts(self):
        return f"have={'.'.join(self.regions.values())}&length={self.length}"

    async def _stay_connected(self):
        failures, polling = 0, None
        while True:
            received = self.received
            with suppress(*NETWORK_ERRORS):
                address = f"{self.url}{self.path}socket/?{self._whereabouts()}"
                async with self.http.ws_connect(
                    address, headers=self._headers(), compress=15
                ) as self.socket:
                    if polling:
                        polling.cancel()
                    await self._listen()
            self.socket = None
            self.drops += 1
            if not polling or polling.done():
                polling = self.spawn(self._keep_polling())
            failures = 0 if self.received > received else failures + 1
            await asyncio.sleep(min(RETRY_AT_MOST_EVERY, 0.5 * 2**failures) * (1 + random()) / 2)

    async def _keep_polling(self):
        for turn in count():
            await self.poll_quietly(after=turn and POLL_EVERY)

    async def _listen(self):
        heart = self.spawn(self._beat())
        try:
            async for message in self.socket:
                if message.type is not aiohttp.WSMsgType.TEXT:
                    return
                self.received += len(message.data.encode())
                if not self.apply(message.data):
                    self.spawn(self.poll_quietly(force=True))
        finally:
            heart.cancel()

    async def _beat(self):
        """Hang up on a socket that does not answer a heartbeat in time."""
        await asyncio.sleep(PATIENCE)
        with suppress(*NETWORK_ERRORS):
            received = -1
            while self.received > received:
                await asyncio.sleep(HEARTBEAT - PATIENCE)
                received = self.received
                await self.socket.send_str("here")
                await asyncio.sleep(PATIENCE)
            await self.socket.close()

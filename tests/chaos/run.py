"""One site's ordeal: each fault in turn while a crowd plays, and then the checks."""

import asyncio
import json
from statistics import median
from time import monotonic, time

from tests.chaos.ledger import ACCEPTED, REFUSED, Choice, audit
from tests.chaos.players import Crowd
from tests.crowd.figures import ms, print_heading, print_row
from tests.support.server import run_clue

MUST_GO_ON_WITHIN = 30  # Seconds from the return of whatever was killed.
EVENTS_TO_GO_ON = 8  # More than any one move makes, so a game cannot pass on a last gasp.
OUTAGE = 6  # Longer than a sweep's period, and than a request waits for the database.
DATABASE_SETTLES = 6  # A request may have been waiting for a connection this long.
LIVE_WITHIN = 1  # A socket that hears nothing is still caught up, but takes longer than this.


def _seconds(seconds):
    return "never" if seconds is None else f"{seconds:.1f} s"


class Run:
    def __init__(self, site, tables):
        self.site, self.crowd = site, Crowd(site.urls, tables)
        self.violations, self.outages = [], {}

    async def through(self, victims):
        """`victims` are pairs of a name and the process to kill."""
        try:
            unreadable, overdue = await self._backstage("plant_unreadable_game")
            await self.crowd.start()
            print_heading(
                "Killed",
                "Down for",
                "Moves acknowledged meanwhile",
                "All go on after",
                "A sweep by",
            )
            if await self._all_go_on("the start") is not None:
                for name, process in victims:
                    if not await self._survives(name, process):
                        break
            await self.crowd.stop()
            print()
            print_heading("Check", "Found")
            await self._check_convergence()
            await self._check_logs()
            await self._check_sockets_are_live()
        finally:
            await self.crowd.aclose()
        self._check_answers()
        await self._check_unreadable_game(unreadable, overdue)
        return self.violations

    async def _survives(self, name, process):
        await asyncio.to_thread(process.kill)
        killed = monotonic()
        await asyncio.sleep(OUTAGE)
        restarted = monotonic()
        await asyncio.to_thread(process.start)
        self.outages[name] = killed, (back := monotonic())
        meanwhile = [
            move.answered - move.sent
            for move in self.crowd.attempts
            if killed < move.sent and move.answered < restarted and move.status == ACCEPTED
        ]
        if name == "redis" and not meanwhile:
            self.violations.append("No move was acknowledged while Redis was down.")
        waits = await asyncio.gather(
            self._all_go_on(f"the return of {name}"),
            self._backstage("seconds_to_next_sweep", time(), MUST_GO_ON_WITHIN),
        )
        if waits[1] is None:
            self.violations.append(f"No sweep ran after the return of {name}.")
        moves = f"{len(meanwhile)}, median {ms(meanwhile)}" if meanwhile else 0
        print_row(name, _seconds(back - killed), moves, *map(_seconds, waits))
        return None not in waits

    async def _all_go_on(self, since):
        """The seconds until every phone of every game has seen it go on, or end."""
        began = monotonic()
        targets = {
            party: max(phone.length for phone in party.phones) + EVENTS_TO_GO_ON
            for party in self.crowd.parties
        }
        while stuck := [
            party.path
            for party, target in targets.items()
            if not all(phone.is_over or phone.length >= target for phone in party.phones)
        ]:
            if monotonic() - began > MUST_GO_ON_WITHIN:
                self.violations.append(f"Stuck {MUST_GO_ON_WITHIN} s after {since}: {stuck}")
                return None
            await asyncio.sleep(0.1)
        return monotonic() - began

    async def _check_convergence(self):
        began = monotonic()
        phones = [phone for party in self.crowd.parties for phone in party.phones]
        behind = dict.fromkeys(phones)
        # Bots play on for a moment, until their game waits for a person.
        while behind and monotonic() - began < MUST_GO_ON_WITHIN:
            await asyncio.sleep(1)
            behind = {phone: found for phone in behind if (found := await phone.differences())}
        self.violations += [f"A phone at {p.path} differs in {what}." for p, what in behind.items()]
        print_row("Phones that match a fresh page", f"{len(phones) - len(behind)} of {len(phones)}")

    async def _check_logs(self):
        attempts, parties = self.crowd.attempts, self.crowd.parties
        rows = await self._backstage("peoples_choices", [p.path.split("/")[2] for p in parties])
        logged = {
            (code, version): Choice(suspect, action, tuple(details))
            for code, version, suspect, action, details in rows
        }
        self.violations += (mismatches := list(audit(attempts, logged)))
        statuses = [attempt.status for attempt in attempts]
        accepted, refused = statuses.count(ACCEPTED), statuses.count(REFUSED)
        if not (accepted and refused):
            self.violations.append("The run needs both acknowledged and refused moves.")
        print_row("Games, and those played out", f"{len(parties)}, {self._ended()}")
        print_row("Moves acknowledged", accepted)
        print_row("Conflicting or stale moves refused", refused)
        print_row("Moves cut off by a fault", len(attempts) - accepted - refused)
        print_row("Moves lost or doubled", len(mismatches))

    def _ended(self):
        return sum(party.phones[0].is_over for party in self.crowd.parties)

    async def _check_sockets_are_live(self):
        party = self.crowd.parties[0]  # Six people, over every web process.
        seconds = median([await party.move() for _ in range(5)])
        if seconds > LIVE_WITHIN:
            self.violations.append("Moves no longer reach the sockets by themselves.")
        print_row("A move reaches six sockets afterwards in", f"{1000 * seconds:.0f} ms")

    def _check_answers(self):
        """Only a database that is down excuses an error."""
        killed, back = self.outages.get("postgres", (0, 0))
        unexcused = [
            f"{path} answered {status}."
            for moment, status, path in self.crowd.errors
            if status < 500 or not killed - 1 < moment < back + DATABASE_SETTLES
        ]
        self.violations += dict.fromkeys(unexcused)
        print_row("Errors while the database was up", len(unexcused))

    async def _check_unreadable_game(self, unreadable, overdue):
        seconds = await self._backstage("seconds_to_time_out", overdue)
        if seconds is None or seconds > MUST_GO_ON_WITHIN:
            self.violations.append("An unreadable game held up another's deadline.")
        print_row("A deadline behind an unreadable game is met in", _seconds(seconds))

        result = await asyncio.to_thread(run_clue, "verify_games", **self.site.webs[0].variables)
        damaged = [line.partition(":")[0] for line in result.stdout.splitlines()]
        if damaged != [unreadable] or result.returncode != 1:
            self.violations.append(f"verify_games said: {result.stdout}{result.stderr}")
        print_row(
            "Games that verify_games faults, but for that one", len({*damaged} - {unreadable})
        )

    async def _backstage(self, function, *args):
        code = f"from tests.chaos import backstage; backstage.{function}(*{args!r})"
        return json.loads(await asyncio.to_thread(self.site.runner.python, code))

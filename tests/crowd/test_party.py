"""The benchmarks' phones read pages by pattern, so a change of markup must not pass unseen."""

import asyncio

from tests.chaos.players import Crowd
from tests.crowd.party import require_sockets


def test_a_party_plays_over_its_sockets_and_ends_up_matching_fresh_pages(server):
    async def play():
        crowd = Crowd([server.url], tables=1)
        try:
            party = await crowd.gather({"people": 3})
            await party.in_step()
            await party.play_to(30)
            require_sockets([party])
            matching = [await phone.differences() for phone in party.phones]
            stale = party.phones[0]
            stale.regions["scene"] = "0"
            stale.lines.popitem()
            return matching, await stale.differences()
        finally:
            await crowd.aclose()

    assert asyncio.run(play()) == ([[], [], []], ["scene", "log"])

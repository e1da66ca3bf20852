"""What a game costs a phone: bytes, and time on slow 4G with a quarter of the CPU."""

import statistics
from itertools import product
from random import Random

from playwright.sync_api import expect

from tests.browser import driving as play
from tests.support.browser import Phones, chromium
from tests.support.player import Player
from tests.support.server import Server

# Lighthouse's "slow 4G": a 150 ms round trip, 1.6 Mbit/s down and 750 kbit/s up.
SLOW_4G = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 93_750,
}
VISITS, MOVES = 3, 150

# Usable: the styles and pictures are there, and the scripts have opened the socket.
NOTE_WHEN_USABLE = """
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); window.scripted ??= performance.now(); }
};
"""
USABLE = """() => Math.max(scripted, performance.getEntriesByType("navigation")[0].loadEventEnd,
  ...performance.getEntriesByType("resource")
    .filter(r => r.name.includes("/art/")).map(r => r.responseEnd))"""

# From the touch to the end of the first frame in which the button looks pressed.
NOTE_FEEDBACK = """() => {
  window.feedback = [];
  document.addEventListener("click", ({timeStamp}) => requestAnimationFrame(
    () => setTimeout(() => feedback.push(performance.now() - timeStamp))), true);
}"""


def throttled(page):
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", SLOW_4G)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return session


def first_visit(phones, player, link):
    """Bytes on the wire, headers included, and milliseconds until usable, with an empty cache."""
    page = phones()
    page.context.add_cookies(
        [{"name": c.name, "value": c.value, "url": link} for c in player.session.cookies]
    )
    page.add_init_script(NOTE_WHEN_USABLE)
    requests = []
    page.context.on("requestfinished", lambda request: requests.append(request))
    throttled(page)
    page.goto(link, wait_until="networkidle")
    expect(page.locator(".pad")).to_be_attached()
    sizes = [request.sizes() for request in requests]
    weight = sum(max(0, s["responseBodySize"]) + max(0, s["responseHeadersSize"]) for s in sizes)
    usable = page.evaluate(USABLE)
    page.context.close()
    return weight, usable


def measure(server, phones, players, level):
    page = phones()
    frames = []
    page.on(
        "websocket", lambda ws: ws.on("framereceived", lambda f: frames.append(len(f.encode())))
    )
    link = play.host_table(page, server.url, "Ann")
    rivals = [Player(server.url, seed) for seed in range(players - 1)]
    for number, rival in enumerate(rivals):
        rival.open(link).submit("join", name=f"Player {number + 2}")
    play.choose_options(page, *([level] if level != "Clerk" else []))
    play.deal(page)
    frames.clear()
    throttled(page)
    page.evaluate(NOTE_FEEDBACK)
    moves, rng = 0, Random(players)
    while moves < MOVES:
        moves += play.move(page, rng) is not None
        for rival in rivals:
            rival.open()
            while rival.move():
                moves += 1
        page.wait_for_timeout(200)
    taps = page.evaluate("feedback")
    page.context.close()
    weights, times = zip(
        *(first_visit(phones, rivals[0], link) for _ in range(VISITS)), strict=True
    )
    print(
        f"| {players}, {level} | {max(weights) / 1000:.0f} | {statistics.median(times):.0f} "
        f"| {sum(frames) / moves / 1000:.1f} | {statistics.median(taps):.0f} / {max(taps):.0f} |"
    )


def main():
    print("| Players, notepad | Visit (KB) | Usable (ms) | A move (KB) | Tap p50 / max (ms) |")
    print("|---|--:|--:|--:|--:|")
    with Server() as server, chromium() as browser:
        for players, level in product((2, 4, 6), ("Clerk", "Inspector")):
            measure(server, Phones(browser), players, level)


if __name__ == "__main__":
    main()

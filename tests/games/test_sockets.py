import asyncio
import json
import re
import threading
from random import Random

import pytest
from asgiref.sync import sync_to_async
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from accounts import lifecycle
from games.consumers import DISMISSED
from games.live import rounds
from games.models import Game
from tests.factories import game_of, lobby_of, table_of
from tests.games.scenes import fresh, seat_of
from tests.games.sockets import Closed
from tests.games.visitor import Visitor
from tests.support.player import aimless_move, forms_in


class Tab:
    """An open page that applies frames as static/js/game/frames.js does."""

    def __init__(self, sockets, visitor, game, **query):
        self.visitor, self.game, self.query = visitor, game, query
        self.socket, self.applied = sockets.open(visitor, game, **query), 0
        self.regions, self.log = {}, {}

    def apply(self, frame):
        tree = LexborHTMLParser(re.sub("<(/?)template>", r"<\1table>", frame))
        if tree.css_first("#screen"):
            self.regions, self.log = {}, {}
        for node in tree.css("[data-digest]"):
            # The screen's own digest stands for what lies between its regions.
            self.regions[node.id] = (
                node.attributes["data-digest"],
                node.id != "screen" and node.html,
            )
        self.log |= {line.id: line.html for line in tree.css("#log li")}

    def current(self):
        self.socket.sync()
        for frame in self.socket.frames[self.applied :]:
            self.apply(frame)
        self.applied = len(self.socket.frames)
        return self.shown()

    def shown(self):
        return {name: digest for name, (digest, _) in self.regions.items()}, [*self.log.values()]

    def assert_as_if_reloaded(self):
        streamed, kept = self.current(), (self.regions, self.log)
        self.apply(self.visitor.open(self.game, "updates", **self.query).html)
        assert streamed == self.shown()
        self.regions, self.log = kept

    @property
    def actions(self):
        self.current()
        return forms_in(self.regions["actions"][1])


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (2, {"notepad": "inspector", "timer": 60, "blocking": True}),
        (3, {"notepad": "clerk", "pace": 24, "keep_moving": True}),
        (4, {"notepad": "inspector"}),
    ],
)
def test_a_page_fed_only_frames_stays_as_a_fresh_one_through_a_whole_game(
    sockets, monkeypatch, players, options
):
    rng = Random(players)
    monkeypatch.setattr("games.play.chance", rng)
    people = [Visitor.guest(f"P{n}") for n in range(players)]
    game = lobby_of(*(person.user for person in people), **options)
    tabs = [Tab(sockets, person, game) for person in people]
    tabs += [Tab(sockets, Visitor(), game), Tab(sockets, people[0], game, table=1)]
    people[0].do(game, "start")

    while not (table := table_of(game)).game.is_over:
        state, tab = table.state, tabs[table.game.awaited]
        if state.turn > 11 or (state.turn == 6 and state.phase == "start"):
            cards = state.case_file if state.turn > 11 else state.case_file._replace(room="hall")
            if state.turn == 6 and cards == state.case_file:
                cards = cards._replace(room="study")
            tab.visitor.move(game, "accuse", **cards._asdict())
        else:
            if rng.random() < 0.15:
                rng.choice(people).do(game, "mark", cell="rope.1", symbol=rng.choice("ynm"))
                rng.choice(people).post(game, "say", text="Hm")
                rng.choice(people).do(game, "answering", mode=rng.choice(["ask", "ask", "auto"]))
                continue
            form, data = aimless_move(tab.actions, rng)
            tab.visitor.do(game, form.name, **data)
        rng.choice(tabs).assert_as_if_reloaded()
    assert len(table.state.suggestions) >= 3
    for tab in tabs:
        tab.assert_as_if_reloaded()


@pytest.mark.parametrize("origin", ["http://evil.test", "http://testserver:81", "null", ""])
def test_a_socket_from_another_sites_page_is_refused(sockets, game, ann, origin):
    with pytest.raises(Closed):
        sockets.open(ann, game, origin=origin)


def test_a_page_that_is_current_is_sent_nothing_again(sockets, game, ann):
    page = ann.open(game)
    have = ".".join(node.attributes["data-digest"] for node in page.tree.css("[data-digest]"))
    position = {"have": have, "length": fresh(game).length}
    assert "data-digest=" not in sockets.open(ann, game, **position).frames[0]
    assert ann.open(game, "updates", revision=fresh(game).revision, **position).status == 204


def test_the_accusations_tiles_come_again_only_when_they_have_changed(sockets, game, ann):
    page, script = sockets.open(ann, game, have="0", length=0), sockets.open(ann, game)
    assert 'value="ballroom" required' in page.frames[0]
    ann.move(game, "roll")
    assert "<!--picks-->" in page.sync()[0]
    assert 'value="ballroom" required' in script.sync()[0]
    ann.do(game, "mark", cell="ballroom.1", symbol="y")
    assert 'value="ballroom" required' in page.sync()[0]


def test_a_mark_reaches_its_writers_other_device_and_no_other_socket(sockets, game, ann, bob):
    others = sockets.open(bob, game)
    own = sockets.open(Visitor(ann.user), game)
    others.sync()
    ann.do(game, "mark", cell="plum.1", symbol="m")
    assert "your mark: maybe" in own.sync()[0]
    ann.move(game, "roll")
    assert len(others.sync()) == 1


def test_a_move_cannot_be_made_through_the_socket(sockets, game, ann):
    socket = sockets.open(ann, game)
    socket.send(json.dumps({"action": "roll", "version": 1}))
    socket.send("here")
    assert socket.receive() == "pong"
    assert fresh(game).phase == "start"


@pytest.mark.parametrize("how", ["suspended", "signed out", "password changed"])
def test_an_open_socket_is_closed_as_soon_as_its_sign_in_ends(sockets, bob, how):
    mia = Visitor.member("mia")
    game = game_of(bob.user, mia.user)
    socket = sockets.open(mia, game)
    if how == "suspended":
        lifecycle.suspend(mia.user)
    elif how == "signed out":
        mia.client.post(reverse("account_logout"))
    else:
        mia.user.set_password("a-new-password")
        mia.user.save()
        lifecycle.announce_revoked(mia.user)
    bob.move(game, "roll")
    with pytest.raises(Closed) as closed:
        socket.receive()
    assert closed.value.code == DISMISSED
    assert 'id="hand"' not in sockets.open(mia, game).frames[0]


def test_signing_out_on_one_device_leaves_the_others_socket_open(sockets, bob):
    phone = Visitor.member("mia")
    game = game_of(bob.user, phone.user)
    laptop = sockets.open(Visitor(phone.user), game)
    phone.client.post(reverse("account_logout"))
    bob.move(game, "roll")
    assert "Bob rolled" in laptop.sync()[0]


def test_the_old_devices_socket_is_only_a_spectators_once_the_seat_has_moved(
    sockets, game, ann, bob, stranger
):
    old = sockets.open(ann, game)
    stranger.use(ann.transfer_link(game))
    old.sync()
    assert "Take it back" in old.frames[-1]
    stranger.move(game, "stay")
    stranger.move(game, "suggest", suspect="white", weapon="knife", room="study")
    bob.move(game, "show", card="knife")
    sent = "".join(old.sync())
    assert "Bob showed Ann a card." in sent
    assert not any(sign in sent for sign in ("It was", 'id="hand"', 'id="pad-', 'name="end"'))


@pytest.fixture
def go_round(sockets, monkeypatch):
    """With the channel layer losing every message."""

    async def lose(*args):
        pass

    monkeypatch.setattr("clue.layers.LocalLayer.group_send", lose)
    monkeypatch.setattr(rounds, "IN_FLIGHT", 0)

    async def make_round():
        await (await rounds.rounds.visit_all())

    return lambda: sockets.run(make_round())


def test_a_socket_that_missed_a_message_catches_up_by_itself(sockets, game, ann, bob, go_round):
    socket = sockets.open(bob, game)
    ann.move(game, "roll")
    go_round()
    assert "Ann rolled" in socket.receive()


def test_a_lost_message_does_not_keep_a_suspended_users_socket_open(sockets, game, bob, go_round):
    socket = sockets.open(bob, game)
    lifecycle.suspend(bob.user)
    go_round()
    with pytest.raises(Closed):
        socket.receive()


def test_a_backlog_of_catching_up_does_not_hold_up_the_renewal_of_seats(
    sockets, game, ann, clock, go_round
):
    sockets.open(ann, game)
    gate = threading.Event()
    backlog = asyncio.run_coroutine_threadsafe(sync_to_async(gate.wait)(), sockets.loop)
    try:
        for _ in range(3):
            clock.wait(seconds=10)
            go_round()
        assert seat_of(game, ann).online
    finally:
        gate.set()
        backlog.result()


def test_a_socket_keeps_its_seat_online_only_while_in_view(sockets, game, ann, clock, go_round):
    socket = sockets.open(ann, game)
    for word, online in (("here", True), ("away", False)):
        socket.send(word)
        while socket.receive() != "pong":
            pass
        for _ in range(2):
            go_round()
            clock.wait(seconds=10)
        assert seat_of(game, ann).online is online


def test_the_socket_of_a_lobby_that_has_expired_is_closed(sockets, ann, go_round):
    socket = sockets.open(ann, lobby_of(ann.user))
    Game.objects.all().delete()
    go_round()
    with pytest.raises(Closed):
        socket.receive()


def test_table_talk_reaches_the_players_sockets_and_no_spectators(sockets, game, ann, bob):
    player = sockets.open(bob, game)
    watching = [sockets.open(Visitor(), game), sockets.open(bob, game, table=1)]
    ann.do(game, "say", text="Who has the Rope?")
    assert "Who has the Rope?" in player.sync()[-1]
    assert not any("Who has" in frame for socket in watching for frame in socket.sync())

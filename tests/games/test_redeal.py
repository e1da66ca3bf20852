"""Play one game twice, with all that a viewer cannot see dealt afresh: not a byte may change."""

import re
from itertools import chain, zip_longest
from random import Random
from unittest.mock import patch

import pytest
from django.urls import reverse
from django.utils import timezone

from games import lobby
from games.engine import commands as c
from games.engine import events as e
from games.engine.cards import CARDS
from games.engine.state import Phase
from games.live import status
from games.models import Game
from games.table import changing
from tests.engine.random_play import random_choice, redeal
from tests.engine.scene import WRONG, Scene
from tests.factories import act, lobby_of, table_of
from tests.games.scenes import IN_ROOMS, dealing, suggest
from tests.games.visitor import Visitor

TURNS = 5
GHOST = 1  # Accuses wrongly on turn 2.
TOKEN = re.compile(r'((?:csrfmiddlewaretoken" value|csrf-token" content)=")\w+')


def scripted_game(players, seed, **rules):
    """A log in which cards are shown, in and out of everybody's sight."""
    scene, rng = Scene(players, at=IN_ROOMS, seed=seed, **rules), Random(seed)
    while scene.state.turn <= TURNS:
        view = scene.view(scene.state.awaited)
        if (view.turn, view.phase) == (2, Phase.END) and players > 2:
            scene.do(c.Accuse(*WRONG))
        elif "stay" in view.actions and view.turn != 3:
            scene.do(c.Stay())
        else:
            scene.do(random_choice(view, rng))
    return scene.log


def twins(seat, players, **rules):
    """Two logs that `seat` cannot tell apart, with other hands and other cards shown unseen."""
    for seed in range(100):
        log = scripted_game(players, seed, **rules)
        other = redeal(log, seat, Random(seed))
        # Beside a face-up dummy, a player sees every card that is shown.
        if other[0].hands != log[0].hands and (other[1:] != log[1:] or rules["open_dummy"]):
            return log, other
    raise AssertionError("No seed gives a game that would prove anything.")


def command_for(event):
    match event:
        case e.Moved(_, path):
            return c.Move(path[-1])
        case e.Suggested(_, cards):
            return c.Suggest(*cards)
        case e.Accused(_, cards):
            return c.Accuse(*cards)
        case e.Showed(card=card):
            return c.Show(card)
    plain = {e.Rolled: c.Roll, e.Stayed: c.Stay, e.TookPassage: c.TakePassage}
    return plain.get(type(event), c.EndTurn)()


class Rerun:
    """Chance that falls as it did in a log."""

    def __init__(self, log, players):
        self.throws = [n for x in log if isinstance(x, e.Rolled | e.Wandered) for n in x.dice]
        self.picks = [
            x.path if isinstance(x, e.Wandered) else x.card
            for x in log
            if isinstance(x, e.Wandered) or (isinstance(x, e.Showed) and x.seat == players)
        ]

    def randint(self, low, high):
        return self.throws.pop(0)

    def choice(self, options):
        return self.picks.pop(0)


class Witness:
    """Keeps all that one screen is sent."""

    def __init__(self, visitor, game, sockets, *, table_screen=False):
        self.visitor, self.game, self.sockets = visitor, game, sockets
        self.query = {"table": "1"} if table_screen else {}
        self.page = "table-screen" if table_screen else "game"
        self.seen = []

    def keep(self, what, page):
        headers = {k: v for k, v in page.response.items() if k != "Content-Length"}
        self.seen.append((what, page.status, headers, TOKEN.sub(r"\1", page.html)))

    def look(self):
        visitor, game = self.visitor, self.game
        self.keep("page", visitor.open(game, self.page))
        self.keep("poll", visitor.open(game, "updates", **self.query))
        query = "?table=1" if self.query else ""
        self.keep("refusal", visitor.send(game, "resume", query=query))

    def probe(self):
        """A refusal's wording must not tell where a card is."""
        table = table_of(self.game)
        if table.game.turn > 1 or self.query or table.awaited.user_id == self.visitor.user.pk:
            return
        for card in table.state.suggestions[-1].cards:
            attempt = {"version": table.state.version, "card": card}
            self.keep("show", self.visitor.send(self.game, "show", **attempt))

    def look_everywhere(self):
        visitor, game = self.visitor, self.game
        self.look()
        self.keep("log", visitor.open(game, "whole-log", **self.query))
        self.keep("review", visitor.open(game, "review"))
        self.seen.append(("catch-up", self.sockets.open(visitor, game, **self.query).frames))
        if not self.query:
            self.keep("home", visitor.get(reverse("home")))
            self.keep("download", visitor.get(reverse("export_data")))
            for place, card in enumerate(CARDS[::3]):
                self.keep("why", visitor.open(game, "why", cell=f"{card}.{place % 4}"))


def all_that_is_sent(game, log, witnesses, clock):
    """Play `log` from the lobby, then put the database and the clock back."""
    began, rows = timezone.now(), [Game.objects.get(pk=game.pk), *game.seats.all()]
    for witness in witnesses:
        witness.seen = []
        witness.keep("lobby", witness.visitor.open(game, witness.page))
    streams = [w.sockets.open(w.visitor, game, **w.query) for w in witnesses]
    clock.jump(seconds=1)
    with dealing(log[:2]), patch("games.play.chance", Rerun(log, len(log[0].suspects))):
        with changing(pk=game.pk) as table:
            lobby.start(table)
        while table.game.length < len(log):
            for stream in streams:
                stream.sync()
            table = act(game, table.game.awaited, command_for(log[table.game.length]))
            for witness in witnesses:
                if table.game.phase == Phase.DISPROVE:
                    witness.look()
                    witness.probe()
    assert table.game.read_log() == log
    for witness, stream in zip(witnesses, streams, strict=True):
        stream.sync()
        witness.seen += [("frame", frame) for frame in stream.frames]
    witnesses[0].sockets.close_all()
    clock.wait(minutes=5)  # Long enough for a recap.
    for witness in witnesses:
        witness.look_everywhere()
    witnesses[0].sockets.close_all()

    Game.objects.all().delete()
    for row in rows:
        row.save()
    clock.traveller.move_to(began)
    return [witness.seen for witness in witnesses]


def both_deals(sockets, clock, seat, players=3, **options):
    rules = {"rated": options.pop("rated", False), "open_dummy": options.pop("open_dummy", False)}
    people = [Visitor.member(name) for name in ("ann", "bob", "cy", "di")[:players]]
    game = lobby_of(*(person.user for person in people), **options, **rules)
    if seat is None:
        witnesses = [
            Witness(Visitor.member("spectator"), game, sockets),
            Witness(people[0], game, sockets, table_screen=True),
        ]
    else:
        witnesses = [Witness(people[seat], game, sockets)]
    return [
        all_that_is_sent(game, each, witnesses, clock) for each in twins(seat, players, **rules)
    ]


def differences(first, second):
    """What was sent, and the place where its two versions part, for each pair that differs."""
    for one, other in zip(chain(*first), chain(*second), strict=True):
        if one != other:
            pairs = enumerate(zip_longest(str(one), str(other)))
            at = next(place for place, (a, b) in pairs if a != b)
            yield one[0], *(str(sent)[max(at - 80, 0) : at + 80] for sent in (one, other))


def assert_same(first, second):
    assert next(differences(first, second), None) is None


@pytest.mark.parametrize("notepad", ["paper", "clerk", "inspector"])
@pytest.mark.parametrize(
    ("seat", "rated"),
    [(0, False), (GHOST, False), (GHOST, True), (None, False)],
    ids=["player", "ghost", "rated ghost", "spectator and table screen"],
)
def test_fault_08_nothing_sent_depends_on_unseen_cards(sockets, clock, seat, rated, notepad):
    first, second = both_deals(sockets, clock, seat, rated=rated, notepad=notepad)
    assert_same(first, second)
    if seat is not None:
        assert any("Since your last visit" in str(sent) for sent in first[0])


@pytest.mark.parametrize(("seat", "open_dummy"), [(0, False), (1, True), (None, False)])
def test_nothing_sent_gives_away_the_dummy(sockets, clock, seat, open_dummy):
    options = {"players": 2, "open_dummy": open_dummy, "notepad": "inspector"}
    assert_same(*both_deals(sockets, clock, seat, **options))


def test_a_planted_leak_is_caught_wherever_it_goes(sockets, clock, monkeypatch):
    def leaky_scene(table, view):
        return status._scene("", f"{table.state.hands} on turn {view.turn}", key="")

    monkeypatch.setattr(status, "scene", leaky_scene)
    caught = {what for what, _, _ in differences(*both_deals(sockets, clock, 0))}
    assert caught >= {"page", "poll", "refusal", "catch-up", "frame"}


def test_a_table_screen_without_javascript_stays_one_after_a_form(game, ann):
    table_screen = reverse("table-screen", args=[game.code])
    response = ann.client.post(
        reverse("resume", args=[game.code]), headers={"Referer": f"http://testserver{table_screen}"}
    )
    assert response.url == table_screen


def test_a_download_has_none_of_a_running_games_secrets_not_even_ones_own(game, ann, bob):
    suggest(game, "white", "knife")
    bob.move(game, "show", card="knife")
    ann.do(game, "notes", text="Bob has the knife")
    (record,) = ann.get(reverse("export_data")).response.json()["games"]
    assert record["log"][-1] == "Bob showed Ann a card."
    assert not {"hand", "case_file", "marks", "notes"} & record.keys()

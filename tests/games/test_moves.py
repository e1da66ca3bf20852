from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from games.engine.evolve import replay
from games.models import Event, Game
from games.models.game import SNAPSHOT_FORMAT
from tests.engine.scene import SOLUTION, WRONG
from tests.factories import accuse, lobby_of, play_until
from tests.games.scenes import (
    everything_stored,
    fresh,
    known_game,
    names_at,
    public_log,
    state_of,
    suggest,
)
from tests.games.visitor import ACCEPTED, Visitor
from tests.support.player import aimless_move, forms_in


def at_once(*acts):
    gate = Barrier(len(acts))

    def run(act):
        gate.wait()
        try:
            return act()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(acts)) as pool:
        return list(pool.map(run, acts))


@pytest.mark.parametrize(
    ("who", "action", "data", "reason"),
    [
        ("bob", "roll", {}, "It is not your turn."),
        ("bob", "accuse", SOLUTION._asdict(), "It is not your turn."),
        ("bob", "show", {"card": "knife"}, "Nobody is asking you for a card."),
        ("ann", "move", {"to": "hall"}, "Roll the dice first."),
        ("ann", "end", {}, "Start your turn first: roll, take a passage or stay."),
        ("stranger", "roll", {}, "You have no seat in this game."),
    ],
)
def test_a_move_out_of_turn_or_order_changes_nothing(request, game, who, action, data, reason):
    before = everything_stored()
    assert request.getfixturevalue(who).move(game, action, **data).refusal == reason
    assert everything_stored() == before


def test_an_illegal_choice_changes_nothing(game, ann, bob):
    ann.move(game, "stay")
    elsewhere = ann.move(game, "suggest", suspect="white", weapon="knife", room="hall")
    assert elsewhere.refusal == "You can suggest only the room you are in: the Study."
    assert ann.move(game, "suggest", suspect="White", weapon=" KNIFE", room="study") == ACCEPTED

    before = everything_stored()
    for card in ("study", "hall", ""):
        assert "one of your own cards" in bob.move(game, "show", card=card).refusal
    assert "waiting for an answer" in ann.move(game, "accuse", **SOLUTION._asdict()).refusal
    assert "incomplete" in bob.refused(game, "show", card="knife")
    assert everything_stored() == before


def test_nothing_moves_before_the_deal_or_after_the_end(game, ann, bob):
    assert "not started" in ann.refused(lobby_of(ann.user, bob.user), "roll", version=0)
    accuse(game, right=True)
    assert bob.move(game, "roll").refusal == "The game is over."


def test_a_form_from_another_site_is_refused(game, ann):
    careful = Client(enforce_csrf_checks=True)
    careful.cookies = ann.client.cookies
    form = forms_in(careful.get(game.get_absolute_url()).text, "#actions")[-1]
    assert careful.post(form.action, {"version": form.fields["version"]}).status_code == 403
    assert careful.post(form.action, form.fields).status_code == 302
    assert fresh(game).phase == "move"


def test_talk_notes_and_a_resignation_make_nobodys_move_stale(game, ann, bob, cy):
    form = ann.open(game).actions["roll"]
    bob.do(game, "say", text="Hurry up")
    ann.do(game, "mark", cell="plum.1", symbol="n")
    cy.do(game, "resign")
    assert ann.post(game, "roll", **form.fields) == ACCEPTED


def test_of_simultaneous_moves_exactly_one_is_made(transactional_db, game, ann):
    version, tabs = state_of(game).version, [Visitor(ann.user) for _ in range(4)]
    moves = [("roll", {}), ("roll", {}), ("stay", {}), ("accuse", WRONG._asdict())]
    answers = at_once(
        *(
            lambda tab=tab, move=move: tab.post(game, move[0], version=version, **move[1])
            for tab, move in zip(tabs, moves, strict=True)
        )
    )
    assert sorted(answer.status for answer in answers) == [204, 409, 409, 409]
    assert replay(fresh(game).read_log()) == state_of(game)
    assert Event.objects.filter(kind__in=["Rolled", "Stayed", "Accused"]).count() == 1


def test_a_crowd_joining_at_once_fills_six_seats_and_no_more(transactional_db, ann):
    game, crowd = lobby_of(ann.user), [Visitor.guest(f"P{n}") for n in range(7)]
    answers = at_once(*(lambda v=v: v.post(game, "join", name=v.user.name) for v in crowd))
    assert answers.count(ACCEPTED) == 5
    assert list(game.seats.values_list("position", flat=True)) == [*range(6)]
    assert len(set(game.seats.values_list("suspect", flat=True))) == 6


def test_everyone_tapping_rematch_at_once_makes_one_game(transactional_db, game, ann, bob, cy):
    accuse(game, right=True)
    pages = at_once(*(lambda v=v: v.send(game, "rematch") for v in (ann, bob, cy)))
    rematch = Game.objects.exclude(pk=game.pk).get()
    assert {page.response["HX-Redirect"] for page in pages} == {rematch.get_absolute_url()}


def test_a_game_is_played_to_a_win_with_only_the_forms_on_its_pages(ann, bob):
    game, rng = known_game(ann, bob, at={}), Random(0)
    while (row := fresh(game)).turn < 7:
        player = (ann, bob)[row.awaited]
        form, data = aimless_move(forms_in(player.open(game).html, "#actions"), rng)
        assert player.post(game, form.name, **data) == ACCEPTED
    assert ann.submit(
        game, "accuse", **ann.open(game).actions["accuse"].fields, **SOLUTION._asdict()
    ).texts("#result dt") == ["Ann", "Bob", "The dummy"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda snapshot: b"",
        lambda snapshot: snapshot[:-40],
        lambda snapshot: SNAPSHOT_FORMAT + b"\x81\xa1x\x01",
        lambda snapshot: b"\xff" + snapshot[1:],
        lambda snapshot: snapshot.replace(b"plum", b"\xff\xfe\xfd\xfc"),
    ],
    ids=["missing", "cut short", "another shape", "another format", "not text"],
)
def test_a_bad_snapshot_is_rebuilt_from_the_log(game, ann, damage):
    state = play_until(game, lambda table: table.state.turn == 4).state
    Game.objects.update(snapshot=damage(bytes(fresh(game).snapshot)))
    assert state_of(game) == state
    assert ann.move(game, "roll") == ACCEPTED
    assert bytes(fresh(game).snapshot).startswith(SNAPSHOT_FORMAT)


def test_a_move_stands_although_telling_the_table_fails(transactional_db, game, ann, monkeypatch):
    async def down(*args, **kwargs):
        raise ConnectionError

    monkeypatch.setattr("clue.layers.LocalLayer.group_send", down)
    assert ann.move(game, "roll") == ACCEPTED
    assert fresh(game).phase == "move"


def test_the_whole_log_has_private_lines_for_their_witnesses_only(game, ann, bob, cy):
    suggest(game, "white", "knife")
    bob.move(game, "show", card="knife")
    assert ann.open(game, "whole-log").log[-1].endswith("Private: It was the Knife.")
    assert cy.open(game, "whole-log").log == public_log(game)
    assert ann.open(game, "whole-log", table=1).log == public_log(game)


def test_play_now_is_one_tap(stranger):
    page = stranger.get(stranger.client.post(reverse("play-now")).url)
    assert names_at(Game.objects.get()) == ["Scarlet", "Mustard", "White", "Green"]
    assert "roll" in page.actions
    assert stranger.user.is_guest


def test_play_nows_logician_sits_out_from_a_first_defeat_to_a_first_win(ann, bob):
    def bots():
        ann.client.post(reverse("play-now"))
        return [seat.bot for seat in Game.objects.latest("pk").seats.exclude(bot="")]

    assert bots() == ["novice", "novice", "logician"]
    accuse(known_game(bob, ann), right=True)
    assert bots() == ["novice", "novice", "novice"]
    accuse(known_game(ann, bob), right=True)
    assert bots() == ["novice", "novice", "logician"]

"""Ways in which other games have failed in public, as far as the pages and forms are concerned."""

import pytest
from django.urls import reverse

from games.models import Game
from tests.engine.scene import SOLUTION, WRONG
from tests.games.scenes import (
    IN_ROOMS,
    everything_stored,
    fresh,
    known_game,
    names_at,
    public_log,
    suggest,
)
from tests.games.visitor import ACCEPTED, Visitor


def test_fault_01_one_of_two_accuses_wrongly_and_the_other_plays_on(ann, bob):
    game = known_game(ann, bob)
    assert ann.move(game, "accuse", **WRONG._asdict()) == ACCEPTED
    assert bob.open(game).text("#result") is None
    assert bob.move(game, "stay") == ACCEPTED
    bob.move(game, "suggest", suspect="plum", weapon="candlestick", room="lounge")

    assert ann.open(game).actions["show"].choices == {"card": ["candlestick"]}
    assert ann.move(game, "show", card="candlestick") == ACCEPTED
    bob.move(game, "accuse", **SOLUTION._asdict())
    assert bob.open(game).text("#result-title") == "You solved the case"


@pytest.mark.parametrize(
    ("picks", "message"),
    [
        ({}, "Choose a suspect and a weapon and a room."),
        ({"suspect": "plum", "weapon": "wrench"}, "Choose a room."),
        ({"suspect": "wrench", "weapon": "wrench", "room": "study"}, "Choose a suspect."),
    ],
)
def test_fault_02_a_botched_accusation_gets_a_message_and_costs_nothing(game, ann, picks, message):
    untouched, before = ann.open(game).actions["accuse"].fields, everything_stored()
    assert not untouched.keys() & {"suspect", "weapon", "room"}
    assert ann.refused(game, "accuse", **untouched, **picks) == message
    assert ann.submit(game, "accuse", **untouched, **picks).text(".toast") == message
    assert everything_stored() == before


def test_fault_03_both_passes_are_in_every_log_and_notepad(ann, bob, cy, stranger):
    di = Visitor.guest("Di")
    game = known_game(ann, bob, cy, di)
    suggest(game, "peacock", "rope")
    di.move(game, "show", card="rope")
    for visitor in (ann, bob, cy, di, stranger):
        *_, first, second, shown = visitor.open(game).log
        assert [first, second] == ["Bob passed.", "Cy passed."]
        assert shown.startswith("Di showed Ann a card.")
        assert ("It was the Rope." in shown) == (visitor in (ann, di))
    for visitor in (ann, bob, cy, di):
        cells = visitor.open(game).tree.css("#pad-study button")
        assert [cell.attributes["aria-label"] for cell in cells[1:3]] == ["lacks it"] * 2


def test_fault_04_when_all_have_accused_wrongly_the_case_file_opens(game, ann, bob, cy, stranger):
    for visitor in (ann, bob, cy):
        visitor.move(game, "accuse", **WRONG._asdict())
    assert fresh(game).status == Game.Status.FINISHED
    for visitor in (ann, stranger):
        page = visitor.open(game)
        assert page.text("#result-title") == "The case stays unsolved"
        assert page.texts("#result .opened b") == ["Professor Plum", "Wrench", "Study"]


def test_fault_05_a_player_who_drops_mid_disproof_is_asked_again(
    sockets, game, ann, bob, cy, clock
):
    sockets.open(bob, game)
    suggest(game, "white", "knife")
    sockets.close_all()
    clock.wait(seconds=30)
    for visitor in (ann, cy):
        page = visitor.open(game)
        assert page.text("#actions") == "Waiting for Bob to show a card"
        assert "offline" in page.text("#players .awaited")

    assert 'name="show"' in sockets.open(bob, game).frames[0]
    assert bob.move(game, "show", card="knife") == ACCEPTED


def test_fault_06_scanning_the_invitation_again_leads_back_to_the_seat(ann, stranger, clock):
    ann.client.post(reverse("host"))
    game = Game.objects.get()
    stranger.submit(game, "join", name="Di")
    clock.wait(minutes=2)
    assert "rename" in stranger.open(game).forms()
    assert stranger.submit(game, "join", name="Di").text(".toast") is None

    ann.do(game, "start")
    assert len(stranger.get(reverse("enter-code"), code=game.code).hand) == 6
    assert stranger.post(game, "join", name="Di") == ACCEPTED
    assert names_at(game) == ["Ann", "Di"]


@pytest.mark.parametrize("mode", ["ask", "auto"])
def test_fault_09_one_match_looks_the_same_as_three(ann, bob, cy, mode):
    def outward_signs(suspect, weapon):
        game = known_game(ann, bob, cy, at=IN_ROOMS | {"scarlet": "hall"}, timer=60)
        bob.do(game, "answering", mode=mode)
        suggest(game, suspect, weapon)
        row = fresh(game)
        events = [type(event) for event in row.read_log()]
        return row.revision, row.phase, row.awaited, row.deadline, events, cy.open(game).log[3:]

    one, three = outward_signs("plum", "wrench"), outward_signs("white", "knife")
    assert one == three
    assert one[1] == ("disprove" if mode == "ask" else "end")


def test_fault_09_a_bots_pause_does_not_depend_on_its_hand(ann):
    def pause(suspect, weapon):
        game = known_game(ann, bots=["master", "novice"], at=IN_ROOMS | {"scarlet": "hall"})
        row = suggest(game, suspect, weapon).game
        assert (row.phase, row.awaited) == ("disprove", 1)
        return row.deadline - row.awaited_since

    assert pause("plum", "wrench") == pause("white", "knife")


def test_fault_10_a_deadline_is_enforced_with_nobody_looking(slow_game, clock, settings):
    assert settings.CELERY_BEAT_SCHEDULE["games.tasks.sweep"]["schedule"] < 60
    clock.wait(hours=24, seconds=-1)
    assert fresh(slow_game).turn == 1
    clock.wait(seconds=1)
    assert public_log(slow_game)[-2:] == ["Ann ran out of time.", "Turn 2: Bob"]


def test_fault_12_an_old_move_is_applied_once_and_its_sender_gets_the_board(game, ann):
    form = ann.open(game).actions["roll"]
    assert ann.post(game, "roll", **form.fields) == ACCEPTED
    before = everything_stored()

    second_tab = ann.send(game, "roll", **form.fields)
    assert second_tab.status == 409
    assert "moved on" in second_tab.text("#refusal")
    assert "move" in second_tab.actions

    back_button = ann.submit(game, "roll", **form.fields)
    assert "moved on" in back_button.text(".toast")
    assert "move" in back_button.actions
    assert everything_stored() == before


def test_fault_12_last_turns_form_is_stale_even_when_the_move_is_legal_again(game, ann, bob, cy):
    old = ann.open(game).actions["stay"].fields
    for visitor in (ann, bob, cy):
        visitor.move(game, "stay")
        visitor.move(game, "end")
    assert "stay" in ann.open(game).actions
    assert "moved on" in ann.refused(game, "stay", **old)

from dataclasses import replace
from random import Random

import pytest

from games.deduction.count import count
from games.deduction.observations import observations, position_from
from games.deduction.position import position_for
from games.deduction.sheet import MAX_NOTES, Cell, Level, percent, sheet_for
from games.engine.cards import CARDS, SUSPECTS, Triple
from games.engine.evolve import replay
from games.engine.state import DUMMY, Accusation, Rules
from games.engine.view import view_for
from tests.engine.random_play import random_game, redeal

from .games import asked, moments, table

HAND = "scarlet mustard rope knife study kitchen"
EVENING = table(
    HAND,
    asked(1, 0, "white wrench lounge", passed=(1,), by=2, shown="white"),
    asked(2, 1, "scarlet rope hall", by=2),
    asked(3, 2, "plum knife library", by=0, shown="knife"),
)


def marks(sheet, card):
    return "".join({"has": "+", "lacks": "-", "": "."}[c.mark] for c in sheet.rows[card].cells)


def test_paper_marks_only_the_hand():
    sheet = sheet_for(EVENING, Level.PAPER)
    written = {
        (card, column, cell)
        for card, row in sheet.rows.items()
        for column, cell in enumerate(row.cells)
        if cell != Cell()
    }
    assert written == {(card, 0, Cell("has")) for card in HAND.split()}


def test_the_clerk_writes_down_what_was_seen_and_thinks_no_further():
    sheet = sheet_for(EVENING, Level.CLERK)
    found = [marks(sheet, card) for card in ("rope", "white", "wrench", "hall")]
    assert found == ["+---", "--+-", "--..", "-..."]
    assert [sheet.rows[card].cells[2].notes for card in ("rope", "hall", "plum")] == [
        (1,),
        (1,),
        (),
    ]
    assert [cell.seen for cell in sheet.rows["knife"].cells] == [False, False, True, False]
    assert [sheet.rows[card].holder for card in ("rope", "white", "hall")] == [0, 2, None]


@pytest.mark.parametrize("level", [Level.PAPER, Level.CLERK])
def test_nothing_of_the_inspectors_reaches_a_lower_level(level):
    sheet = sheet_for(view_for(replay(random_game(1, 3, turns=80)), 0), level)
    assert (sheet.solutions, sheet.solved) == (None, None)
    assert not any(row.odds or any(c.deduced for c in row.cells) for row in sheet.rows.values())


def test_the_inspector_proves_cells_and_retires_spent_notes():
    sheet = sheet_for(EVENING, Level.INSPECTOR)
    proved = Cell("lacks", deduced=True)
    assert sheet.rows["hall"] == ((Cell("lacks"), proved, Cell("has", True), proved), "0%", 2)
    assert (sheet.solutions, sheet.solved) == (3 * 4 * 6, None)


def test_the_inspector_announces_the_solution():
    view = table(HAND, asked(1, 0, "plum wrench hall", passed=(1, 2)))
    sheet = sheet_for(view, Level.INSPECTOR)
    assert (sheet.solutions, sheet.solved) == (1, ("plum", "wrench", "hall"))
    assert (sheet.rows["plum"].odds, sheet.rows["plum"].holder) == ("100%", 3)


def test_a_wrong_accusation_rules_out_one_solution():
    wrong = Accusation(1, 1, Triple("plum", "wrench", "hall"), correct=False)
    assert sheet_for(table(HAND, accusations=(wrong,)), Level.INSPECTOR).solutions == 4 * 4 * 7 - 1


def test_being_asked_is_evidence_before_the_card_is_shown():
    sheet = sheet_for(table(HAND, asked(1, 0, "scarlet rope hall", by=1)), Level.INSPECTOR)
    assert marks(sheet, "hall") == "-+--"


def test_a_repeated_disproof_keeps_its_number():
    first, second = asked(1, 1, "plum wrench hall", by=2), asked(4, 1, "green wrench hall", by=2)
    rows = sheet_for(table(HAND, first, second, first._replace(turn=7)), Level.CLERK).rows
    assert [rows[card].cells[2].notes for card in ("plum", "green", "hall")] == [(1,), (2,), (1, 2)]


def test_a_note_that_does_not_fit_leaves_all_of_its_cells():
    disproofs = [asked(n, 1, f"{who} wrench hall", by=2) for n, who in enumerate(SUSPECTS[::-1], 1)]
    rows = sheet_for(table(HAND, *disproofs), Level.CLERK).rows
    assert rows["hall"].cells[2].notes == (1, 2, 3, 4, 5, 6)[-MAX_NOTES:]
    assert (rows["plum"].cells[2].notes, rows["white"].cells[2].notes) == ((), (4,))


@pytest.mark.parametrize("level", Level)
def test_a_face_up_dummy_is_marked_at_every_level(level):
    state = replay(random_game(1, 2, turns=0, rules=Rules(open_dummy=True)))
    rows = sheet_for(view_for(state, 1), level).rows
    assert {card for card in CARDS if rows[card].holder == DUMMY} == set(state.hands[DUMMY])


@pytest.mark.parametrize(
    ("part", "text"),
    [
        (0, "0%"),
        (1, "<1%"),
        (99, "<1%"),
        (100, "1%"),
        (2830, "28%"),
        (9901, ">99%"),
        (10**4, "100%"),
    ],
)
def test_only_what_is_certain_reads_0_or_100_percent(part, text):
    assert percent(part, 10**4) == text


@pytest.mark.parametrize("players", range(2, 7))
def test_no_mark_contradicts_the_true_deal(players):
    for seed in range(3):
        for state in moments(seed, players, Rules(open_dummy=seed == 1), wrong_on=(5,)):
            piles = (*state.hands, state.case_file)
            view = view_for(state, state.turn % players)
            for level in Level:
                sheet = sheet_for(view, level)
                assert sheet.solved in (None, state.case_file)
                for card, row in sheet.rows.items():
                    for cell, pile in zip(row.cells, piles, strict=True):
                        assert cell.mark in ("", "has" if card in pile else "lacks")
            assert count(position_for(view)) == count(
                position_from(view.hand_sizes, observations(view))
            )
        assert state.suggestions


@pytest.mark.parametrize("level", Level)
def test_a_sheet_does_not_depend_on_what_its_seat_cannot_see(level):
    log = random_game(4, 5, turns=14)
    one, other = replay(log), replay(redeal(log, 2, Random(0)))
    assert one.hands != other.hands
    assert sheet_for(view_for(one, 2), level) == sheet_for(view_for(other, 2), level)


def test_a_look_into_the_case_file_leaves_the_pad_as_it_was():
    state = replay(random_game(2, 4, turns=6, finish=True))
    view = view_for(state, 0)
    unrevealed = replace(view, case_file=None, revealed_hands=(), accusations=())
    assert sheet_for(view, Level.INSPECTOR) == sheet_for(unrevealed, Level.INSPECTOR)
    assert sheet_for(view, Level.INSPECTOR).solved is None


def test_a_spectator_gets_a_blank_sheet():
    sheet = sheet_for(view_for(replay(random_game(1, 4)), None), Level.INSPECTOR)
    assert {cell for row in sheet.rows.values() for cell in row.cells} == {Cell()}

import re
from random import Random

import pytest

from games.deduction.chain import prove
from games.deduction.count import count
from games.deduction.observations import observations, position_from
from games.deduction.sheet import Level, sheet_for
from games.deduction.why import explain
from games.engine.cards import CARDS, Triple
from games.engine.state import Accusation, Rules
from games.engine.view import view_for

from .games import NAMES, asked, moments, table

HAND = "scarlet mustard rope knife study kitchen"


def told(view, card, column):
    return " ".join(explain(view, card, column, NAMES).sentences)


def forces(view, cited, card, column, has):
    hand = observations(view)[0]
    deals, counts, _ = count(position_from(view.hand_sizes, [hand, *cited]))
    return counts[card][column] == (deals if has else 0)


def test_a_disproof_with_two_cards_ruled_out_gives_the_third():
    view = table(
        HAND, asked(4, 2, "plum rope hall", by=1), asked(9, 0, "plum knife study", passed=(1, 2))
    )
    assert told(view, "hall", 1) == (
        "On turn 4, Bob showed someone Professor Plum, the Rope or the Hall. "
        "You hold the Rope, and Bob passed on Professor Plum on turn 9. So Bob has the Hall."
    )
    assert told(view, "green", 3) == (
        "Bob and Cy passed on Professor Plum on turn 9. You do not hold Professor Plum. "
        "Nobody holds Professor Plum, so it is in the Case File. "
        "The Case File holds only one suspect, so Mr. Green is not in the Case File."
    )


def test_unrelated_disproofs_can_fill_a_hand():
    view = table(
        "scarlet rope study",
        asked(1, 0, "white knife hall", by=1, shown="white"),
        asked(2, 5, "plum wrench lounge", by=1),
        asked(3, 5, "green revolver library", by=1),
        players=6,
    )
    assert told(view, "kitchen", 1).endswith(
        "That makes 3 different cards, and Bob holds only 3, so Bob does not have the Kitchen."
    )


def test_two_holders_can_use_up_two_cards():
    view = table(HAND, asked(2, 1, "plum rope hall", by=2), asked(3, 2, "plum knife hall", by=1))
    assert told(view, "hall", 3).endswith(
        "That leaves Cy and Bob each needing Professor Plum or the Hall. "
        "That uses up both, so the Hall is not in the Case File."
    )


def test_a_wrong_accusation_is_cited():
    wrong = Accusation(2, 1, Triple("plum", "wrench", "hall"), correct=False)
    view = table(HAND, asked(1, 0, "plum wrench study", passed=(1, 2)), accusations=(wrong,))
    assert "On turn 2, Bob wrongly accused Professor Plum with the Wrench" in told(view, "hall", 3)


def test_without_a_chain_only_the_observations_that_matter_are_listed():
    view = table(
        "scarlet rope study",
        asked(2, 5, "plum wrench study", by=1),
        asked(3, 5, "plum rope hall", by=2),
        asked(4, 5, "green knife lounge", passed=(1,), by=4),
        asked(5, 5, "scarlet wrench hall", by=3),
        players=6,
    )
    explanation = explain(view, "hall", 6, NAMES)
    assert not explanation.is_chain
    assert [each.turn for each in explanation.observations] == [2, 3, 5]
    assert explanation.sentences[-1] == (
        "In every deal that fits them all, the Hall is not in the Case File."
    )


@pytest.mark.parametrize(("card", "column"), [("hall", 1), ("axe", 1), ("rope", 4), ("rope", -1)])
def test_there_is_no_reason_for_an_open_cell_or_one_that_does_not_exist(card, column):
    assert explain(table(HAND), card, column, NAMES) is None


@pytest.mark.parametrize("players", range(2, 7))
def test_the_cited_observations_force_each_conclusion(players):
    rng = Random(players)
    checked = 0
    for seed in range(4):
        for state in moments(seed, players, Rules(open_dummy=seed == 1), wrong_on=(9,)):
            view = view_for(state, rng.randrange(players))
            rows = sheet_for(view, Level.INSPECTOR).rows
            cells = {(card, at): c for card in CARDS for at, c in enumerate(rows[card].cells)}
            chains = prove(view.hand_sizes, observations(view))
            deduced = [at for at, cell in cells.items() if cell.deduced]
            hard = [at for at in deduced if at not in chains]
            for at in [*hard[:2], *rng.sample(deduced, min(2, len(deduced))), rng.choice([*cells])]:
                check(view, *at, cells[at].mark)
                checked += 1
    assert checked > 60


def check(view, card, column, mark):
    explanation = explain(view, card, column, NAMES)
    assert bool(explanation) == bool(mark)
    if not explanation:
        return
    has, sentences, cited, is_chain = explanation
    assert has == (mark == "has")
    assert set(cited) <= set(observations(view))
    assert forces(view, cited, card, column, has)
    turns = {int(number) for number in re.findall(r"\d+", " ".join(sentences))}
    assert turns >= {each.turn for each in cited} - {0}
    if not is_chain:
        for spared in cited:
            assert not forces(view, set(cited) - {spared}, card, column, has)

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from games.bots.logician import logician
from games.bots.master import belief, deals
from games.bots.master.accusation import gamble
from games.bots.master.belief import belief_from
from games.bots.master.disproof import card_to_show
from games.bots.master.player import master
from games.bots.master.questions import insight
from games.bots.master.record import record_for
from games.bots.master.threat import threat
from games.bots.master.travel import travel
from games.bots.match import play_game
from games.deduction.count import count
from games.deduction.position import BIT, position_for
from games.engine import commands as c
from games.engine import events as e
from games.engine.board import is_room
from games.engine.cards import CARDS, ROOMS, SUSPECTS, WEAPONS
from games.engine.evolve import history, replay
from games.engine.state import Phase
from games.engine.view import view_for
from tests.engine.random_play import random_game

from .tables import CASE_FILE, awaited_view, standing, suggest, table

CASE = -1
# Seat 0 finds Plum and the Rope, and sees every room but the Study and the Dining Room.
TWO_ROOMS_LEFT = [
    turn
    for room in ("kitchen", "billiard-room", "library", "hall", "lounge")
    for turn in (f"plum rope {room}", None, None)
]


def believed(state):
    return belief_from(record_for(view_for(state, 0)))


def chance(held, holder, card):
    return held.weights[held.piles[holder] & BIT[card] != 0].sum() / held.weights.sum()


@pytest.mark.parametrize(
    ("players", "turns", "error"), [(3, 30, 1e-9), (4, 8, 0.06), (6, 20, 0.06)]
)
def test_sampled_deals_agree_with_the_exact_count(players, turns, error):
    position = position_for(view_for(replay(random_game(3, players, turns, wrong_on={5})), 0))
    piles, exact = deals.possible_piles(position), count(position)
    drawn = deals.sample(piles, [np.ones(len(p)) for p in piles], np.random.default_rng(0))
    for card in CARDS:
        sampled = [chance(drawn, holder, card) for holder in range(players + 1)]
        assert sampled == pytest.approx(np.divide(exact.counts[card], exact.deals), abs=error)


def test_the_record_retells_whose_turn_it_was_and_where_it_began():
    log = random_game(2, 5, turns=60, wrong_on={8, 21})
    begun = [
        s for event, s in zip(log, history(log), strict=True) if isinstance(event, e.TurnBegan)
    ]
    turns = record_for(view_for(begun[-1], 0)).turns
    assert [turn.seat for turn in turns] == [state.active for state in begun[:-1]]
    assert [turn.start if is_room(turn.start) else None for turn in turns] == [
        state.place if is_room(state.place) else None for state in begun[:-1]
    ]


def test_a_rival_probably_lacks_the_cards_that_they_name():
    quiet, named = believed(table(None, None, None)), believed(table(None, "plum rope hall", None))
    assert chance(named, 1, "plum") < chance(quiet, 1, "plum") - 0.1


def test_a_rival_who_stays_in_a_room_was_not_shown_it():
    first = (None, "peacock rope study", None, None)
    stayed, left = (believed(table(*first, f"plum revolver {r}", None)) for r in ("study", "hall"))
    assert chance(stayed, CASE, "study") > 1.3 * chance(left, CASE, "study")


def test_a_rival_caught_bluffing_is_believed_less():
    def holds_the_knife(earlier):
        return chance(believed(table(*earlier, None, "plum knife hall", None)), 1, "knife")

    sees_green = ("green candlestick kitchen", None, None)
    frank = holds_the_knife([*sees_green, None, "peacock rope lounge", None])
    bluffing = holds_the_knife([*sees_green, None, "green rope lounge", None])
    assert bluffing > 1.3 * frank


def test_it_asks_about_the_one_thing_that_it_does_not_know():
    worth = insight(believed(table(*TWO_ROOMS_LEFT)), 0, asked=[1, 2])
    plum, rope = SUSPECTS.index("plum"), WEAPONS.index("rope")
    telling = {room for room, gain in zip(ROOMS, worth[plum, rope], strict=True) if gain > 0.01}
    assert telling == {"study", "dining-room"}
    assert worth[SUSPECTS.index("white"), rope].max() < worth[plum, rope].max()


def test_it_gambles_on_even_odds_only_when_it_is_unlikely_to_get_another_turn():
    held = believed(table(*TWO_ROOMS_LEFT))
    assert gamble(held, [np.full(len(held.weights), 0.05)]) is None
    assert gamble(held, [np.full(len(held.weights), 0.8)]) in {
        c.Accuse("plum", "rope", "study"),
        c.Accuse("plum", "rope", "dining-room"),
    }


def test_a_rival_grows_more_dangerous_as_they_learn():
    def danger(*turns):
        held = believed(table(*turns))
        return held.weights @ threat(held, 1, "hall", may_stay=True)

    informed = danger(None, "plum rope library", None, None, "plum rope hall", None)
    assert informed > 3 * danger(None, None, None)


def test_it_accuses_at_once_when_it_is_certain():
    state = table("plum rope kitchen", None, None, "scarlet rope study", None, None)
    assert master(awaited_view(state), Random(0)) == c.Accuse(*CASE_FILE)


def test_it_shows_a_room_last_unless_the_suggester_has_seen_it():
    def shown(*turns):
        state = suggest(table(*turns, None, None), "plum", "candlestick", "kitchen")
        return card_to_show(awaited_view(state))

    assert shown(None, "plum rope kitchen", None) == "candlestick"
    assert shown(None, None, "plum rope kitchen") == "kitchen"


@pytest.mark.parametrize(
    ("state", "choice"),
    [
        (standing(table(), "study"), c.Stay()),
        (standing(table(), "kitchen"), c.TakePassage()),
        (standing(table(), "hall"), c.Roll()),
        (standing(table(), "ballroom", phase=Phase.MOVE, dice=(3, 4)), c.Move("kitchen")),
    ],
)
def test_it_takes_the_quickest_way_to_the_room_that_matters(state, choice):
    assert travel(awaited_view(state), np.equal(ROOMS, "study") * 1.0) == choice


def test_it_plays_as_a_logician_if_its_sample_comes_up_empty(monkeypatch):
    view = view_for(replace(play_game([logician] * 6, 0).state, phase=Phase.START), 0)
    view = replace(view, actions=("roll",), turn=view.turn + 1, accusations=(), suggestions=())
    monkeypatch.setattr(deals, "TRIES", 1)
    belief.belief_from.cache_clear()
    assert belief_from(record_for(view)) is None
    assert master(view, Random(0)) == logician(view, Random(0))
    belief.belief_from.cache_clear()

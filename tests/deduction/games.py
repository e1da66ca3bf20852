"""Seeded games in which players suggest as people do: mostly cards that they have not seen."""

from dataclasses import replace
from random import Random

from games.deduction.position import position_for
from games.deduction.search import candidates
from games.engine import commands as c
from games.engine.cards import KINDS, SUSPECTS, WEAPONS, Triple
from games.engine.deal import deal
from games.engine.evolve import replay
from games.engine.rules import decide
from games.engine.state import Phase, Rules, Suggestion
from games.engine.view import view_for
from tests.engine.random_play import random_choice

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo")


def moments(seed, players, rules=None, wrong_on=()):
    """The state after each answered suggestion, until the suggester has solved the case."""
    rng = Random(seed)
    state = replay(deal(SUSPECTS[:players], rules or Rules(), rng))
    while state.phase is not Phase.OVER:
        view = view_for(state, state.awaited)
        left = candidates(position_for(view))
        if state.phase is Phase.END and state.suggestions[-1:] and _just_suggested(state):
            yield state
            if len(left) == len(KINDS):
                return
        state = decide(state, state.awaited, _choice(state, view, left, wrong_on, rng), rng).state


def _just_suggested(state):
    return state.suggestions[-1].turn == state.turn


def _choice(state, view, left, wrong_on, rng):
    if state.turn in wrong_on:
        suspect, weapon, _ = state.case_file
        room = rng.choice([room for room in KINDS["room"] if room != state.case_file.room])
        return c.Accuse(suspect, weapon, room)
    if "suggest" in view.actions:
        suspect, weapon = (
            rng.choice([card for card in kind if card in left or card in view.hand])
            for kind in (SUSPECTS, WEAPONS)
        )
        return c.Suggest(suspect, weapon, view.place)
    if "roll" in view.actions and view.place not in left:
        return c.CHOICES["roll"]()
    if rooms := [place for place in view.destinations if place in left]:
        return c.Move(rng.choice(rooms))
    return random_choice(view, rng)


def table(hand, *suggestions, players=3, accusations=()):
    """Seat 0's view of a game in which it holds `hand` and has seen just these things."""
    view = view_for(replay(deal(SUSPECTS[:players], Rules(), Random(0))), 0)
    return replace(view, hand=tuple(hand.split()), suggestions=suggestions, accusations=accusations)


def asked(turn, seat, cards, passed=(), by=None, shown=None):
    return Suggestion(turn, seat, Triple(*cards.split()), passed, by, shown)

"""Seeded games in which players also resign, time out, are skipped and try what is not allowed."""

from itertools import product
from random import Random

from games.engine import commands as c
from games.engine.board import NEIGHBOURS
from games.engine.cards import CARDS, KINDS, SUSPECTS
from games.engine.deal import deal
from games.engine.evolve import replay
from games.engine.rules import decide
from games.engine.state import Rules
from games.engine.view import view_for

from .random_play import random_choice

RULE_SETS = [Rules(*switches) for switches in product([False, True], repeat=5)]
PLACES = list(NEIGHBOURS)
LAST_TURN = 40


def any_choice(rng):
    """A choice made with no look at the game, which is seldom legal."""
    cards = [rng.choice(kind if rng.random() < 0.8 else CARDS) for kind in KINDS.values()]
    fielded = [c.Move(rng.choice(PLACES)), c.Suggest(*cards), c.Show(rng.choice(cards))]
    plain = [c.Roll(), c.TakePassage(), c.Stay(), c.EndTurn()]
    return c.Accuse(*cards) if rng.random() < 0.04 else rng.choice(fielded + plain)


def _next_command(state, rng):
    anyone, luck = rng.randrange(state.players), rng.random()
    if luck < 0.004:
        return anyone, c.Resign()
    if luck < 0.01:
        return anyone, rng.choice([c.HandToBot(rng.random() < 0.5), c.ReissueSeat()])
    if luck < 0.06 or (state.missed[state.active] and luck < 0.6):
        cuts = [c.TimeOut(), c.TimeOut(), c.TimeOut(excused=True), c.Skip(anyone), c.Skip(None)]
        return state.active, rng.choice(cuts)
    if luck < 0.25:
        return anyone, any_choice(rng)
    if state.turn > LAST_TURN:
        return state.active, rng.choice([c.Accuse(*state.case_file)] * 3 + [c.Abandon(luck < 0.6)])
    return state.awaited, random_choice(view_for(state, state.awaited), rng)


def unruly_game(seed, players, rules, watch=None):
    """The log and the last state. `watch` gets each command, and its outcome or None."""
    rng = Random(seed)
    log = deal(rng.sample(SUSPECTS, players), rules, rng)
    state = replay(log)
    for _ in range(2000):
        if state.ending:
            return log, state
        seat, command = _next_command(state, rng)
        try:
            outcome = decide(state, seat, command, rng)
        except c.Refusal:
            outcome = None
        if watch:
            watch(state, seat, command, outcome)
        if outcome:
            state = outcome.state
            log += outcome.events
    raise AssertionError(f"Game {seed} is stuck.")

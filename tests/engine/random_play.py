"""Seeded games of legal but aimless moves, and re-deals that a viewer cannot tell apart."""

from dataclasses import replace
from random import Random

from games.engine import commands as c
from games.engine import events as e
from games.engine.board import is_room
from games.engine.cards import CARDS, ROOMS, SUSPECTS, WEAPONS, Triple
from games.engine.deal import deal
from games.engine.evolve import replay
from games.engine.rules import decide
from games.engine.standing_order import matches
from games.engine.state import Phase, Rules
from games.engine.view import view_for


def random_choice(view, rng):
    """A legal choice other than an accusation, with a taste for rooms."""
    if "suggest" in view.actions:
        return c.Suggest(rng.choice(SUSPECTS), rng.choice(WEAPONS), view.place)
    if "show" in view.actions:
        return c.Show(rng.choice(matches(view)))
    if "move" in view.actions:
        rooms = [place for place in view.destinations if is_room(place)]
        return c.Move(rng.choice(rooms or list(view.destinations)))
    return c.CHOICES[rng.choice([a for a in view.actions if a != "accuse"])]()


def random_game(seed, players, turns=30, rules=None, finish=False, wrong_on=()):
    """The log of `turns` turns, with wrong accusations on the turns `wrong_on`."""
    rng = Random(seed)
    log = deal(sorted(rng.sample(SUSPECTS, players), key=SUSPECTS.index), rules or Rules(), rng)
    state = replay(log)
    while state.phase is not Phase.OVER and (finish or state.turn <= turns):
        if state.turn > turns:
            command = c.Accuse(*state.case_file)
        elif state.turn in wrong_on:
            room = rng.choice([room for room in ROOMS if room != state.case_file.room])
            command = c.Accuse(rng.choice(SUSPECTS), rng.choice(WEAPONS), room)
        else:
            command = random_choice(view_for(state, state.awaited), rng)
        state, events = decide(state, state.awaited, command, rng)
        log += events
    return log


def redeal(log, seat, rng):
    """Another log of a running game, in which all that `seat` cannot see is dealt afresh."""
    state = replay(log)
    view = view_for(state, seat)
    fixed = {*view.hand, *view.dummy_hand, *(view.case_file or ())}
    fixed |= {suggestion.shown for suggestion in view.suggestions}
    loose = [card for card in CARDS if card not in fixed]
    piles = [list(hand) for hand in (*state.hands, state.case_file)]
    for _ in range(400):
        a, b = rng.choice(loose), rng.choice(loose)
        swapped = [[{a: b, b: a}.get(card, card) for card in pile] for pile in piles]
        if _fits(swapped, view):
            piles = swapped
    hands = tuple(map(tuple, piles[:-1]))
    new_log = [replace(log[0], hands=hands, case_file=Triple(*piles[-1]))]
    for event in log[1:]:
        if isinstance(event, e.Suggested):
            named = event.cards
        if isinstance(event, e.Showed) and seat not in (event.seat, event.to):
            event = replace(event, card=rng.choice([x for x in named if x in hands[event.seat]]))
        new_log.append(event)
    return new_log


def _fits(piles, view):
    suspect, weapon, room = piles[-1]
    return (
        suspect in SUSPECTS
        and weapon in WEAPONS
        and room in ROOMS
        and all(tuple(piles[-1]) != accusation.cards for accusation in view.accusations)
        and all(
            not any(set(s.cards) & set(piles[seat]) for seat in s.passed)
            and (s.disprover is None or set(s.cards) & set(piles[s.disprover]))
            for s in view.suggestions
        )
    )

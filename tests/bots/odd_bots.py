"""Bots that someone might bring to the arena."""

import os
import sys

from games.bots.logician import logician
from games.bots.safety import safe_choice
from games.engine import commands as c


def chatty(view, rng):
    print("Thinking...")
    return logician(view, rng)


def broken(view, rng):
    raise RuntimeError("Out of ideas.")


def quitter(view, rng):
    sys.exit()


def lawless(view, rng):
    return c.Move("the-moon")


def meddler(view, rng):
    return c.Abandon()


def silent(view, rng):
    return None


def rash(view, rng):
    wrong = "accuse" in view.actions
    return c.Accuse("plum", "rope", "hall") if wrong else safe_choice(view, rng)


def crasher(view, rng):
    os._exit(1)

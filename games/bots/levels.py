"""The bots that a seat can be given to."""

from .logician import logician
from .master.player import master
from .match import Bot
from .novice import novice
from .safety import safe_choice

__all__ = ["LEVELS", "Bot", "safe_choice"]

LEVELS: dict[str, Bot] = {"novice": novice, "logician": logician, "master": master}

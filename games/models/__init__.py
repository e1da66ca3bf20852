from .company import Invitation, Latecomer, Message, Proposal
from .game import Event, Game
from .seat import Notepad, Seat, Transfer
from .upkeep import Heartbeat, OpenSocket

__all__ = [
    "Event",
    "Game",
    "Heartbeat",
    "Invitation",
    "Latecomer",
    "Message",
    "Notepad",
    "OpenSocket",
    "Proposal",
    "Seat",
    "Transfer",
]

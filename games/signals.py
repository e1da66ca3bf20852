"""How other apps follow a game. What they show of it must come through `engine.view`."""

from django.dispatch import Signal

# game, seats, events. Sent in the transaction, after the game row is saved, whenever events were
# recorded or the clock was reset. The events are as a spectator saw them, and may be none.
progressed = Signal()

# invitation. Sent in the transaction.
invited = Signal()

# table. Sent after the commit of any change. A receiver that fails cannot undo it.
committed = Signal()

"""How much one person or one address may do. A party behind one address never meets these."""

from datetime import timedelta

from accounts.limits import Limit

WRONG_CODES = Limit(
    "codes", 100, timedelta(minutes=10), "Too many wrong codes have come from your network."
)
NEW_GAMES = Limit("games", 300, timedelta(hours=1), "Too many games have come from your network.")
INVITATIONS = Limit("invitations", 60, timedelta(hours=1), "You have sent too many invitations.")
MESSAGES = Limit("talk", 30, timedelta(minutes=1), "You are talking too fast.")
REQUESTS = Limit("requests", 30, timedelta(minutes=10), "You have asked the table too often.")

SOCKETS_A_USER = 20
SOCKETS_AN_ADDRESS = 100  # For spectators and table screens that are not signed in.

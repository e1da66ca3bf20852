from .environment import number, words

CLUE_BOT_PACE = number("CLUE_BOT_PACE", 1.2, most=30)

# A browser names its own push endpoint, so the server only ever calls those on this list.
_PUSH_SERVICES = (
    "fcm.googleapis.com jmt17.google.com *.push.services.mozilla.com *.push.apple.com "
    "*.notify.windows.com"
)
CLUE_PUSH_HOSTS = words("CLUE_PUSH_HOSTS", _PUSH_SERVICES)

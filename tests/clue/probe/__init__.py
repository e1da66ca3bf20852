"""Views, a socket and tasks that exercise the stack apart from any game."""

PROBE = {"DJANGO_SETTINGS_MODULE": "tests.clue.probe.settings"}

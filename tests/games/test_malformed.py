"""Seeded rubbish in every form, query and frame: no 500, and no game changes."""

from contextlib import suppress
from random import Random
from urllib.parse import urlencode

from django.db import transaction
from django.urls import reverse

from tests.games.doors import DOORS, ROLES, World
from tests.games.scenes import everything_stored
from tests.games.sockets import Closed

NEVER_TEXT = ["\0", "plum\0", "x" * 4001, "9" * 5000]
NEVER_A_CHOICE = [
    *NEVER_TEXT,
    *("", " ", "-1", "1.5", "1e999", "NaN", "²", "0x1", str(2**63), str(-(2**63) - 1), "[]"),
    *("plum.", ".0", "plum.0.0", "99-99", "__class__", "%s{0}", "' OR 1=1 --", "<b>", "../"),
    *(
        "\r\nX-Header: 1",
        "\u202e",
        "\U0001f575",
        "\u0130" * 6,
        "/g/\u0130\u0130\u0130\u0130\u0130/",
    ),
]
FREE_TEXT = ("name", "text")
BROKEN_BODIES = [
    ("application/x-www-form-urlencoded", b"\xff\xfe=%ff%&&=="),
    ("application/x-www-form-urlencoded", b"a&" * 1001),
    ("application/x-www-form-urlencoded; charset=utf-16", b"a=1"),
    ("application/json", b'{"version": 1}'),
    ("multipart/form-data", b"--"),
    ("multipart/form-data; boundary=b", b"--b\r\nContent-Disposition: \xff\r\n\r\nx"),
]


def spoilt(data, rng):
    """Well-formed data with each field in turn made wrong."""
    for field in data:
        rubbish = NEVER_TEXT if field in FREE_TEXT else NEVER_A_CHOICE
        for value in rng.sample(rubbish, 4):
            yield data | {field: value}


def rubbish_for(door, data, rng):
    """Methods, queries, content types and bodies."""
    if door.method == "GET":
        extras = {"table": 1, "hidden": 1, "next": "/"}
        for query in (*spoilt(data, rng), *rng.sample([*spoilt(extras, rng)], 2)):
            yield "GET", urlencode(query), "", b""
        yield "GET", rng.choice(["%", "=&=%ff", "a&" * 1001]), "", b""
        return
    # Sent with no fields, `notes` rightly empties the notes, and a form that has none is whole.
    needs_fields = data and door.name != "notes"
    page = urlencode({field: rng.choice(NEVER_A_CHOICE) for field in ("have", "length", "table")})
    for form in spoilt(data, rng):
        if door.name != "notes" or form["text"]:
            yield "POST", page, "application/x-www-form-urlencoded", urlencode(form).encode()
    if needs_fields:
        yield "POST", "", *rng.choice(BROKEN_BODIES)
    yield rng.choice(["PUT", "PATCH", "OPTIONS"]), page, *rng.choice(BROKEN_BODIES)


def test_no_malformed_request_breaks_a_view_or_changes_a_game(db, clock, settings):
    settings.CLUE_LIMIT_FACTOR = 100
    world, rng = World(clock), Random(1)
    game = world.game
    for door in DOORS:
        # The one to whom a well-formed request would be granted gets furthest in.
        role = min(ROLES[::-1], key=lambda role: door.statuses[ROLES.index(role)])
        client = getattr(world, role).client
        with transaction.atomic():
            url, data = door.prepare(world)
            before = everything_stored()
            for method, query, content_type, body in rubbish_for(door, data, rng):
                headers = {"HX-Request": "true"} if rng.random() < 0.7 else {}
                response = client.generic(
                    method, url, body, content_type, headers=headers, QUERY_STRING=query
                )
                assert response.status_code < 500, (str(door), query[:80], body[:80])
            assert everything_stored() == before, str(door)
            transaction.set_rollback(True)
        world.game = game


def test_no_malformed_frame_or_query_breaks_a_socket_or_changes_a_game(sockets, game, ann):
    rng, before = Random(1), everything_stored()
    queries = [*map(urlencode, spoilt({"have": "0", "length": 0, "revision": 0, "table": 0}, rng))]
    for query in (*queries, "%", "=&=%ff", "a&" * 1001):
        with suppress(Closed):  # A crash is no Closed: the communicator raises it here.
            socket = sockets.open(ann, game, query=query)
            for frame in (rng.choice(NEVER_A_CHOICE), rng.randbytes(9), b"", '{"type": "roll"}'):
                socket.send(frame)
            socket.send("here")
            while socket.receive() != "pong":
                pass
        sockets.close_all()
    assert everything_stored() == before


def test_a_charset_cannot_slip_in_text_that_no_database_stores(game, ann):
    half_a_character = "+2AA-"  # In UTF-7.
    body = f'--b\r\nContent-Disposition: form-data; name="text"\r\n\r\n{half_a_character}\r\n--b--'
    content_type = "multipart/form-data; boundary=b; charset=utf-7"
    ann.client.generic("POST", reverse("say", args=[game.code]), body, content_type)
    assert game.messages.get().text == half_a_character

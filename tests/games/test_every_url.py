import pytest
from django.db import transaction

from games.routing import websocket_urlpatterns
from tests.games.doors import DOORS, PRIVATE_NOTE, ROLES, World, every_url
from tests.games.scenes import everything_stored

HTMX = {"HX-Request": "true"}
SHOWS_A_HAND = 'id="hand"'


def test_every_url_is_in_the_table():
    assert {door.name for door in DOORS} == set(every_url())
    assert [str(route.pattern) for route in websocket_urlpatterns] == ["g/<code:code>/socket/"]


@pytest.mark.parametrize("door", DOORS, ids=str)
def test_each_kind_of_person_gets_what_is_theirs_and_no_more(db, clock, door):
    world = World(clock)
    url, data = door.prepare(world)
    before, statuses = everything_stored(), {}
    if door.method == "POST":
        world.player.client.get(url, data)
        assert everything_stored() == before, "A GET changed a game."
    for role in ROLES:
        client = getattr(world, role).client
        with transaction.atomic():  # Each finds the world as the last one did.
            send = client.get if door.method == "GET" else client.post
            response = send(url, data, headers=HTMX)
            body = response.getvalue().decode()
            statuses[role] = response.status_code
            is_deed = door.name.endswith("_deed")  # Granted or not, it redirects.
            if is_deed and role == "staff":
                assert everything_stored() != before
            elif is_deed or response.status_code >= 400 or door.method == "GET":
                assert everything_stored() == before, role
            transaction.set_rollback(True)
        assert role == "player" or PRIVATE_NOTE not in body, role
        assert role in ROLES[:3] or SHOWS_A_HAND not in body, role
        if SHOWS_A_HAND in body or PRIVATE_NOTE in body:
            assert "no-store" in response["Cache-Control"]
    assert statuses == dict(zip(ROLES, door.statuses, strict=True))


def test_the_socket_gives_each_kind_of_person_their_own_screen(sockets, clock):
    world = World(clock)

    def seen(role, **query):
        frame = sockets.open(getattr(world, role), world.game, **query).frames[0]
        signs = (SHOWS_A_HAND, PRIVATE_NOTE, 'name="roll"', "The Case File: tell nobody")
        return [sign for sign in signs if sign in frame]

    assert {role: seen(role) for role in ROLES} == {
        "player": [SHOWS_A_HAND, PRIVATE_NOTE, 'name="roll"'],
        "opponent": [SHOWS_A_HAND],
        "ghost": [SHOWS_A_HAND, "The Case File: tell nobody"],
        "spectator": [],
        "stranger": [],
        "staff": [],
    }
    assert not any(seen(role, table=1) for role in ROLES)

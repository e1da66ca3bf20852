"""Each limit is met with a clear refusal, by the one who went past it and nobody else."""

from dataclasses import replace

import pytest
from django.urls import reverse

from accounts import guests
from accounts.models import User
from games import limits
from games.consumers import TOO_MANY
from games.models import Game, Message
from games.urls import urlpatterns
from tests.factories import accuse, lobby_of
from tests.games.sockets import Closed
from tests.games.visitor import ACCEPTED, Page, Visitor

NOWHERE = Game(code="ZZZZZZ")


@pytest.fixture
def lower(monkeypatch):
    def lower(name, count, module=limits):
        monkeypatch.setattr(module, name, replace(getattr(module, name), count=count))

    return lower


def guess(visitor, times):
    for last in "BCDFGHJKLM"[:times]:
        assert visitor.open(Game(code=f"ZZZZZ{last}")).status == 404


def test_past_the_wrong_codes_a_right_guess_looks_like_a_wrong_one_at_every_door(
    game, stranger, lower
):
    lower("WRONG_CODES", 3)
    guess(stranger, 3)
    paths = [str(each.pattern).replace("<slug:token>", "x") for each in urlpatterns[0].url_patterns]
    data = {"name": "Di", "seat": game.seats.first().pk, "proposal": 1, "answer": "yes"}

    def answers(code):
        urls = [f"/g/{code}/{path}" for path in (*paths, "review/", "review/turn/")]
        asked = [stranger.client.get(url) for url in (*urls, f"/join/?code={code}")]
        for headers in ({}, {"HX-Request": "true"}):
            asked += [stranger.client.post(url, data, headers=headers) for url in urls]
        return [response.status_code for response in asked]

    assert answers(game.code) == answers(NOWHERE.code)
    page = stranger.open(game)
    assert (page.status, page.response["Retry-After"]) == (429, "600")
    assert "Too many wrong codes" in page.text("main")


def test_sockets_share_the_count_of_wrong_codes(sockets, game, stranger, lower):
    lower("WRONG_CODES", 2)
    for code, expected in [(NOWHERE, None)] * 2 + [(NOWHERE, TOO_MANY), (game, TOO_MANY)]:
        with pytest.raises(Closed) as closed:
            sockets.open(stranger, code)
        assert closed.value.code == expected
    assert stranger.open(game).status == 429


def test_a_guesser_shuts_out_no_player_invitee_or_other_network_and_not_for_long(
    game, ann, stranger, lower, clock
):
    lower("WRONG_CODES", 3)
    invited, late, lobby = Visitor.member("di"), Visitor.guest("Ed"), lobby_of(ann.user)
    ann.do(lobby, "invite", username="di")
    late.do(game, "queue-up", name="Ed")
    guess(stranger, 3)
    assert ann.move(game, "roll") == ACCEPTED
    assert invited.post(lobby, "join", name="Di") == ACCEPTED
    for visitor in (ann, late, Visitor(address="127.0.0.2")):
        assert visitor.open(game).status == 200
    clock.jump(minutes=10)
    assert stranger.open(game).status == 200


def test_new_games_are_limited_however_they_are_made(game, ann, lower):
    lower("NEW_GAMES", 2)
    accuse(game, right=True)
    statuses = [ann.client.post(reverse(way)).status_code for way in ("play-now", "host-slow")]
    refusal = Page(ann.client.post(reverse("host")))
    assert (statuses, refusal.status) == ([302, 302], 429)
    assert "Too many games" in refusal.text("main")
    assert ann.post(game, "rematch").status == 429
    assert Game.objects.count() == 3


def test_new_guests_are_limited(ann, lower):
    lower("NEW_GUESTS", 1, guests)
    lobby = lobby_of(ann.user)
    assert Visitor().post(lobby, "join", name="Di") == ACCEPTED
    status, reason = Visitor().post(lobby, "join", name="Ed")
    assert (status, User.objects.count()) == (429, 2)
    assert "Too many new players" in reason


def test_invitations_are_limited_and_wrong_names_count(ann, lower):
    lower("INVITATIONS", 2)
    lobby = lobby_of(ann.user)
    Visitor.member("di")
    statuses = [ann.post(lobby, "invite", username=name).status for name in ("a", "b", "di")]
    assert statuses == [409, 409, 429]


def test_talk_is_limited_for_each_person(game, ann, bob, clock):
    for _ in range(limits.MESSAGES.count):
        ann.do(game, "say", text="Hello")
    assert ann.post(game, "say", text="!") == (429, "You are talking too fast. Try again shortly.")
    assert ann.submit(game, "say", text="!").status == 429
    assert Message.objects.count() == limits.MESSAGES.count
    assert bob.post(game, "say", text="Hush") == ann.move(game, "roll") == ACCEPTED
    clock.jump(minutes=1)
    assert ann.post(game, "say", text="Sorry") == ACCEPTED


def test_pestering_the_table_is_limited(game, ann, bob, stranger, lower):
    lower("REQUESTS", 1)
    ann.do(game, "propose", kind="end")
    assert ann.post(game, "pace", pace=24).status == 429
    seat = game.seats.first().pk
    assert [stranger.post(game, "ask-for-seat", seat=seat).status for _ in "12"] == [409, 429]


@pytest.mark.parametrize(
    ("who", "limit"), [("ann", "SOCKETS_A_USER"), ("stranger", "SOCKETS_AN_ADDRESS")]
)
def test_sockets_are_limited_and_a_closed_one_makes_room(
    request, sockets, game, bob, monkeypatch, who, limit
):
    monkeypatch.setattr(limits, limit, 2)
    visitor = request.getfixturevalue(who)
    for _ in range(2):
        sockets.open(visitor, game)
    with pytest.raises(Closed) as closed:
        sockets.open(visitor, game)
    assert (closed.value.code, closed.value.reason) == (TOO_MANY, "Too many pages are open.")
    assert sockets.open(bob, game).frames
    sockets.close_all()
    assert sockets.open(visitor, game).frames


def test_a_party_of_twelve_behind_one_address_meets_no_limit(db):
    for _ in range(2):
        host, *others = (Visitor() for _ in range(6))
        game = Game.objects.get(code=host.client.post(reverse("host")).url.split("/")[2])
        for number, visitor in enumerate(others):
            guess(visitor, 3)
            assert visitor.post(game, "join", name=f"P{number}") == ACCEPTED
        assert host.post(game, "start") == ACCEPTED

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from accounts.models import User
from games.admin import player_deeds, site, table_deeds
from games.models import Game
from tests.admin.conftest import signed_in
from tests.admin.pages import GAMES, LOG, PLAYERS, url_of
from tests.factories import game_of, guest, member


@pytest.mark.parametrize("who", ["nobody", "guest", "member", "staff without permissions"])
def test_only_those_with_permission_see_or_do_anything(ann, bob, who):
    game = game_of(ann, bob)
    users = {"guest": guest(), "member": ann, "staff without permissions": member("s", is_staff=1)}
    client = signed_in(users[who]) if who in users else Client()
    pages = [PLAYERS, GAMES, LOG, url_of(bob), url_of(game)]
    responses = [client.get(url) for url in [*pages, "/admin/players.csv", "/admin/results.csv"]]
    for subject, deeds in ((bob, player_deeds.DEEDS), (game, table_deeds.DEEDS)):
        responses += [client.post(f"{url_of(subject)}{deed}/") for deed in deeds]
    for response in responses:
        assert response.status_code == 403 or response.url.startswith("/admin/login/")
    assert b"Health" not in client.get("/admin/").content
    assert not LogEntry.objects.exists()


def test_a_deed_needs_a_post_with_its_token(boss, ann):
    assert boss.get(f"{url_of(ann)}suspend/").status_code == 405
    boss.handler.enforce_csrf_checks = True
    assert boss.post(f"{url_of(ann)}suspend/").status_code == 403


@pytest.mark.parametrize("deed", player_deeds.DEEDS)
def test_a_moderator_cannot_manage_staff(moderator, boss, deed):
    for staff in (boss.user, moderator.user, member("other", is_staff=True)):
        fields = {"name": "New", "username": "new"}
        assert moderator.post(f"{url_of(staff)}{deed}/", fields).status_code == 403


def test_a_moderator_cannot_make_more_staff(moderator, ann):
    assert moderator.post(f"{url_of(ann)}appoint/").status_code == 403


def test_the_admin_takes_no_password_itself_so_the_sites_limits_apply(db):
    User.objects.create_superuser("boss", password="right horse")
    client = Client()
    answer = client.post("/admin/login/", {"username": "boss", "password": "right horse"})
    assert answer.url.startswith("/accounts/login/")
    assert "_auth_user_id" not in client.session
    for password in ["wrong"] * 5 + ["right horse"]:
        page = client.post(answer.url, {"login": "boss", "password": password})
    assert b"Too many wrong passwords" in page.content


def test_only_players_games_and_the_log_are_registered():
    assert set(site._registry) == {User, Game, LogEntry}


@pytest.mark.parametrize(
    "path",
    [
        "accounts/user/{pk}/password/",
        "accounts/user/{pk}/change/",
        "accounts/user/{pk}/delete/",
        "accounts/user/add/",
        "account/emailaddress/",
        "auth/group/",
        "games/event/",
        "autocomplete/",
        "password_change/",
        "r/1/1/",
    ],
)
def test_djangos_editing_pages_do_not_exist(boss, ann, path):
    assert boss.post(f"/admin/{path.format(pk=ann.pk)}").status_code == 404


def test_no_deed_sets_a_password_an_address_or_a_privilege(boss, ann):
    before = User.objects.filter(pk=ann.pk).values("password", "email", "is_superuser").get()
    extras = {"password": "x", "email": "x@example.org", "is_superuser": "on"}
    for deed in player_deeds.DEEDS.keys() - {"anonymise"}:
        boss.post(f"{url_of(ann)}{deed}/", {"name": "New", "username": "new", **extras})
    boss.post(PLAYERS, {"action": "delete_selected", "_selected_action": ann.pk, "post": "yes"})
    assert User.objects.filter(pk=ann.pk, username="new", **before).exists()


@pytest.mark.parametrize(
    "query",
    [
        f"{PLAYERS}?password__startswith=m",
        f"{PLAYERS}?username__startswith=guest",
        f"{PLAYERS}?devices__auth__gt=a",
        f"{PLAYERS}?seats__notepad__text__contains=plum",
        f"{GAMES}?snapshot__gt=a",
        f"{GAMES}?events__data__case_file__0=plum",
        f"{GAMES}?seats__ranking__0=plum",
        f"{LOG}?user__password__startswith=m",
    ],
)
def test_a_list_refuses_any_filter_that_it_does_not_offer(boss, query):
    assert boss.get(query).status_code == 400


@pytest.mark.parametrize(
    "query",
    ["p=0", "p=x", "o=99.x", "q=%00", "pace__exact=x", "status__exact=%00", "kind=x", "all="],
)
@pytest.mark.parametrize("url", [PLAYERS, GAMES])
def test_a_mangled_address_is_no_server_error(boss, url, query):
    assert boss.get(f"{url}?{query}", follow=True).status_code in (200, 400)

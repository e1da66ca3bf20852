import pytest
from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts import lifecycle
from games.stats import figures, views
from tests.admin.pages import GAMES, LOG, PLAYERS, do, texts, url_of
from tests.factories import guest, member
from tests.stats.season import played


def names_on_leaderboard(client, **query):
    return texts(client.get("/leaderboard/", query), "#leaders li a")


def test_a_visitor_with_no_games_is_invited_to_play(client, db):
    assert texts(client.get("/profile/"), "main h2") == ["No cases closed yet"]
    assert names_on_leaderboard(client) == []


def test_a_guest_has_a_profile_which_opens_on_the_games_that_they_have(client, db):
    gus = guest("<i>Gus")
    played(gus, bots=["novice"], winner=0, in_round=2)
    client.force_login(gus)
    page = client.get("/profile/")
    assert texts(page, "h1") == ["<i>Gus"]
    assert texts(page, ".stats [aria-current]") == ["Against bots 1"]
    assert texts(page, ".tiles > div") == [
        "Wins 1 of 1 game A fair share is 0.5",
        "Accuracy 100% 1 of 1 accusation",
        "Turns to solve 2 Fastest: 2",
        "Winning streak 1 Best: 1",
    ]


def test_history_is_paged_newest_first_and_links_to_each_review(client, ann, bob, monkeypatch):
    monkeypatch.setattr(views, "HISTORY_PAGE", 2)
    reviews = [reverse("review", args=[played(ann, bob, winner=0).code]) for _ in range(3)]
    client.force_login(ann)
    for page, shown in (("x", [False, True, True]), ("2", [True, False, False])):
        html = client.get("/profile/", {"page": page}).text
        assert [review in html for review in reviews] == shown


def test_the_rating_chart_starts_from_a_newcomers_rating(client, ann, bob):
    played(ann, bob, winner=0)
    client.force_login(ann)
    assert texts(client.get("/profile/"), ".chart tbody tr") == ["0 1,500", "1 1,605"]


def test_settled_ratings_come_before_provisional_ones(client, ann, bob, cat):
    for _ in range(5):
        played(ann, bob, winner=1)
    played(cat, member("dan"), winner=0)
    assert names_on_leaderboard(client) == ["bob", "ann", "cat", "dan"]
    assert [figures.place_of(standing) for standing in figures.leaders()] == [1, 2, 3, 4]


@pytest.mark.parametrize("how", ["stays out", "is suspended"])
def test_someone_off_the_leaderboard_is_on_no_public_page(client, ann, how):
    shy = member("shy", on_leaderboard=how != "stays out")
    played(ann, shy, winner=1)
    if how == "is suspended":
        lifecycle.suspend(shy)
    assert names_on_leaderboard(client) == ["ann"]
    assert client.get(f"/players/{shy.pk}/").status_code == 404
    assert "shy" not in texts(client.get(f"/players/{ann.pk}/"), "main")[0]


def test_a_number_too_large_for_the_database_is_nobodys_profile(client, db):
    assert client.get(f"/players/{2**63}/").status_code == 404


def test_someone_who_stays_out_still_sees_their_own_rating(client, ann):
    shy = member("shy", on_leaderboard=False)
    played(ann, shy, winner=1)
    client.force_login(shy)
    assert "1,605" in texts(client.get(f"/players/{shy.pk}/"), ".nameplate")[0]


def test_anothers_profile_gives_away_no_game_code_and_no_guest(client, ann, bob):
    game = played(ann, bob, guest("Gustavo"), winner=0)
    client.force_login(bob)
    page = client.get(f"/players/{ann.pk}/")
    assert texts(page, "#history li b") == ["Solved in 1 turn"]
    assert game.code not in page.text
    assert "Gustavo" not in page.text


def test_no_page_needs_more_queries_as_the_site_grows(client, bob):
    boss = member("boss", is_staff=True, is_superuser=True)
    client.force_login(boss)

    def count_queries(game):
        counts = {}
        ContentType.objects.clear_cache()  # Or earlier tests would decide the first count.
        pages = ["/profile/", f"/players/{bob.pk}/", "/leaderboard/", "/admin/", PLAYERS, GAMES]
        for number, url in enumerate([*pages, LOG, url_of(bob), url_of(game)]):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            counts[number] = len(queries)
        return counts

    do(client, bob, "rename", name="Bob")
    few = count_queries(played(boss, bob, winner=0))
    for n in range(3):
        game = played(boss, bob, member(f"m{n}"), guest(f"G{n}"), bots=["novice"], winner=n)
        do(client, bob, "rename", name=f"Bob {n}")
    assert count_queries(game) == few

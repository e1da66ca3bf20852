"""Coming back: Your games, the next game, and "Since your last visit"."""

import pytest
from django.urls import reverse

from games.notifications.models import Notification
from tests.factories import accuse, lobby_of
from tests.games.scenes import known_game, pass_turn, suggest


def test_your_games_puts_those_that_wait_first_and_shows_the_time_left(ann, bob, cy):
    accuse(known_game(ann, bob), right=True)
    accuse(known_game(bob, ann), right=True)
    known_game(bob, ann, pace=12)
    known_game(ann, bob, pace=168)
    known_game(ann, bob, pace=24)
    suggest(known_game(cy, ann, bob), "white", "knife")
    known_game(bob, cy)
    lobby = lobby_of(ann.user)

    page = ann.get(reverse("home"))
    headlines = page.texts(".your-games b")
    assert headlines[:5] == [
        "Your turn",
        "Your turn",
        "Show a card",
        "Waiting for Bob",
        f"Gathering players: {lobby.code}",
    ]
    assert sorted(headlines[5:]) == ["Bob won", "You won"]
    assert page.texts(".your-games small") == ["1 day left", "1 week left", "12 hours left"]
    assert page.tree.css_first("[data-waiting]").attributes["data-waiting"] == "3"


def test_your_games_takes_the_same_queries_for_many_games_as_for_one(
    ann, bob, django_assert_max_num_queries
):
    def queries():
        with django_assert_max_num_queries(20) as captured:
            ann.get(reverse("home"))
        return len(captured)

    known_game(ann, bob)
    queries()
    for_one = queries()
    for _ in range(4):
        known_game(bob, ann)
    assert queries() == for_one


def test_ending_a_slow_turn_leads_to_the_most_urgent_game_that_waits(ann, bob, stranger):
    games = [known_game(ann, bob, pace=pace) for pace in (12, 168, 24)]
    assert ann.client.get(reverse("next-game")).url == games[0].get_absolute_url()
    for game, onward in ((games[0], games[2]), (games[2], games[1]), (games[1], games[1])):
        ann.move(game, "stay")
        page = ann.submit(game, "end", **ann.open(game).actions["end"].fields)
        assert page.response.request["PATH_INFO"] == onward.get_absolute_url()
    for visitor in (ann, stranger):
        assert visitor.client.get(reverse("next-game")).url == "/"


@pytest.mark.parametrize(
    ("level", "learned"),
    [
        ("paper", []),
        ("clerk", ["Cy does not have: Plum, Wrench."]),
        ("inspector", ["The Case File has Professor Plum.", "Cy does not have: Wrench."]),
    ],
)
def test_a_return_tells_what_happened_and_what_was_learned_once(
    ann, bob, cy, clock, level, learned
):
    game = known_game(ann, bob, cy, pace=24, notepad=level)
    suggest(game, "plum", "rope")
    ann.move(game, "end")
    ann.open(game)
    clock.wait(hours=1)
    bob.move(game, "passage")
    bob.move(game, "suggest", suspect="plum", weapon="wrench", room="conservatory")
    bob.move(game, "end")

    page = ann.open(game)
    assert page.texts("#recap .lines li") == [
        "Bob suggested Professor Plum with the Wrench in the Conservatory.",
        "Cy passed.",
        "Ann showed Bob a card. Private: It was the Conservatory.",
    ]
    assert page.texts("#recap ul li") == learned
    assert not ann.open(game).text("#recap")


def test_a_glance_away_from_a_live_game_gets_no_recap(game, cy, clock):
    cy.open(game)
    clock.wait(minutes=1)
    suggest(game, "white", "knife")
    assert not cy.open(game).text("#recap")


def test_who_is_offline_is_shown_soon_and_a_hidden_page_does_not_count(game, ann, bob, clock):
    def offline():
        return ann.open(game).texts("#players .offline bdi")

    bob.open(game)
    clock.wait(seconds=10)
    bob.open(game, "updates")
    clock.wait(seconds=10)
    assert offline() == ["Cy"]
    bob.open(game, "updates", hidden=1)
    clock.wait(seconds=10)
    assert offline() == ["Bob", "Cy"]


@pytest.mark.parametrize("saw_it", [False, True])
def test_a_phone_pocketed_just_before_its_live_turn_is_still_notified(game, bob, clock, saw_it):
    bob.user.devices.create(endpoint="http://127.0.0.1:9/", p256dh="x", auth="x")
    bob.open(game)
    clock.wait(seconds=10)
    pass_turn(game)
    if saw_it:
        bob.open(game)
    notices = Notification.objects.filter(user=bob.user, kind=Notification.Kind.TURN)
    assert not notices.exists()
    for _ in range(2):
        clock.wait(seconds=20)
    assert notices.count() == (0 if saw_it else 1)


def test_the_offline_pages_probe_does_not_use_up_the_recap(slow_game, bob, clock):
    bob.open(slow_game)
    clock.wait(minutes=5)
    suggest(slow_game, "plum", "rope")
    bob.client.head(slow_game.get_absolute_url())
    assert bob.open(slow_game).text("#recap-title") == "Since your last visit"


def test_a_member_who_is_signed_out_is_offered_the_way_back_to_their_game(slow_game, ann, stranger):
    for game in (slow_game, lobby_of(ann.user, pace=24)):
        link = f"{reverse('account_login')}?next={game.get_absolute_url()}"
        assert link in stranger.open(game).html
        assert link not in ann.open(game).html

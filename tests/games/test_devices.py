"""Transfer links, and seats that the table gives back."""

import pytest
from django.urls import reverse

from accounts import lifecycle
from accounts.models import User
from games.models import Proposal, Transfer
from tests.factories import lobby_of
from tests.games.scenes import fresh, known_game, public_log, seat_of, state_of
from tests.games.visitor import ACCEPTED, Visitor


def ask_for(game, owner, asker):
    return asker.post(game, "ask-for-seat", seat=seat_of(game, owner).pk)


@pytest.fixture
def members():
    return Visitor.member("mia"), Visitor.member("max")


def test_a_link_moves_the_seat_with_its_notes_and_the_hosting(game, ann, stranger):
    ann.do(game, "notes", text="Watch Bob")
    hand, link = ann.open(game).hand, ann.transfer_link(game)
    assert link.split("/")[-2] not in Transfer.objects.get().digest
    assert "Play here as Ann" in stranger.get(link).text("h1")
    assert ann.open(game).hand == hand

    page = stranger.use(link)
    assert (page.hand, page.text("#notes-text")) == (hand, "Watch Bob")
    assert fresh(game).host == stranger.user
    assert ann.open(game).hand == []
    assert ann.move(game, "roll").status == 403
    assert stranger.move(game, "roll") == ACCEPTED


@pytest.mark.parametrize("spoilt_by", ["use", "time", "a newer link", "another game"])
def test_a_link_works_once_briefly_and_for_its_own_game(game, ann, bob, stranger, clock, spoilt_by):
    link = ann.transfer_link(game)
    match spoilt_by:
        case "use":
            Visitor().use(link)
        case "time":
            clock.jump(minutes=5)
        case "a newer link":
            ann.transfer_link(game)
        case "another game":
            link = link.replace(game.code, known_game(ann, bob).code)
    page = stranger.use(link)
    assert "has been used, or has expired" in page.text(".toast")
    assert page.hand == []
    assert not stranger.user.is_authenticated


def test_an_opponent_cannot_take_a_second_seat_by_link(game, ann, bob):
    assert "already has a seat" in bob.use(ann.transfer_link(game)).text(".toast")
    assert seat_of(game, ann).position == 0


def test_a_members_seat_is_neither_linked_nor_reissued(ann, members, stranger):
    game = known_game(ann, *members)
    ann.open(game)
    assert "Sign in on the other device" in members[0].submit(game, "offer-transfer").text(".toast")
    assert "sign in" in ask_for(game, members[0], stranger).refusal


def test_a_seat_is_reissued_once_everyone_online_approves(ann, members, stranger):
    game = known_game(ann, *members)
    for member in members:
        member.open(game)
    assert fresh(game).rated
    assert ask_for(game, ann, stranger) == ACCEPTED
    ballot = {"proposal": Proposal.objects.get().pk, "answer": "yes"}
    assert "other players" in stranger.refused(game, "vote", **ballot)
    members[0].vote(game)
    assert stranger.open(game).hand == []

    members[1].vote(game)
    assert len(stranger.open(game).hand) == 6
    assert public_log(game)[-1] == "The seat of Ann went to a new device. The game is unrated."
    assert not fresh(game).rated
    assert not state_of(game).rules.rated
    assert fresh(game).host == stranger.user


def test_the_first_device_can_take_the_seat_back_even_after_it_moved_on(game, ann, bob, stranger):
    bob.open(game)
    ask_for(game, ann, stranger)
    bob.vote(game)
    third = Visitor()
    third.use(stranger.transfer_link(game))
    assert "no seat here" in stranger.refused(game, "take-back")

    assert "take-back" in ann.open(game).forms()
    assert len(ann.submit(game, "take-back").hand) == 6
    assert "taken back by its first device" in public_log(game)[-1]
    assert third.open(game).hand == []
    assert "no seat here" in third.refused(game, "take-back")


def test_a_seat_is_not_given_with_nobody_to_ask_or_its_owner_there(game, ann, bob, stranger):
    assert "none is online" in ask_for(game, ann, stranger).refusal
    ann.open(game)
    bob.open(game)
    assert "online on another device" in ask_for(game, ann, stranger).refusal
    assert "already have a seat" in ask_for(game, ann, bob).refusal
    assert not Proposal.objects.exists()


def test_a_seat_in_a_slow_game_cannot_be_asked_for(slow_game, ann, bob, stranger):
    bob.open(slow_game)
    assert "only during a live game" in ask_for(slow_game, ann, stranger).refusal


def test_a_request_falls_when_the_owner_returns_or_anyone_objects(game, ann, bob, cy, stranger):
    bob.open(game)
    ask_for(game, ann, stranger)
    assert "another request" in ask_for(game, cy, Visitor()).refusal
    bob.vote(game, "no")
    assert ask_for(game, ann, stranger) == ACCEPTED
    ann.open(game)
    assert not Proposal.objects.exists()


def test_silence_is_not_approval(game, ann, bob, stranger, clock):
    bob.open(game)
    ask_for(game, ann, stranger)
    clock.wait(minutes=1)
    assert not seat_of(game, bob).online
    assert stranger.open(game).hand == []


def test_a_host_who_lost_their_cookie_gets_their_lobby_back(ann, bob, stranger):
    game = lobby_of(ann.user, bob.user)
    bob.open(game)
    assert "ask for your seat back" in stranger.refused(game, "join", name="Ann")
    ask_for(game, ann, stranger)
    bob.vote(game)
    assert stranger.post(game, "start") == ACCEPTED


def test_a_link_pasted_into_the_code_box_moves_the_seat(game, ann, stranger):
    page = stranger.get(
        reverse("enter-code"), code=f"https://clue.example{ann.transfer_link(game)}"
    )
    assert "Play here as Ann" in page.text("h1")


@pytest.mark.parametrize("until", ["for now", "it goes to a member", "they sign in", "it slows"])
def test_a_link_can_be_undone_only_against_a_guest_in_a_live_game(game, ann, members, until):
    holder = members[0] if until == "it goes to a member" else Visitor.guest("Di")
    holder.use(ann.transfer_link(game))
    if until == "they sign in":
        lifecycle.merge(holder.user, members[0].user)
    elif until == "it slows":
        holder.do(game, "pace", pace=24)
    assert ("take-back" in ann.open(game).forms()) is (until == "for now")
    assert ann.post(game, "take-back").status == (204 if until == "for now" else 409)


def test_signing_in_does_not_keep_a_reissued_seat_from_its_owner(game, ann, bob, stranger, members):
    bob.open(game)
    ask_for(game, ann, stranger)
    bob.vote(game)
    lifecycle.merge(stranger.user, members[0].user)
    assert ann.post(game, "take-back") == ACCEPTED


@pytest.mark.parametrize("reinstated", [False, True])
def test_suspending_a_rival_does_not_open_the_way_to_their_seat(
    game, ann, bob, stranger, reinstated
):
    ann.open(game)
    lifecycle.suspend(bob.user)
    User.objects.filter(pk=bob.user.pk).update(is_active=reinstated)
    assert "cannot be given" in ask_for(game, bob, stranger).refusal


def test_a_device_that_came_by_link_can_take_back_what_was_claimed(game, ann, bob, stranger, clock):
    second = Visitor()
    second.use(bob.transfer_link(game))
    clock.wait(seconds=30)
    ann.open(game)
    assert ask_for(game, second, stranger) == ACCEPTED
    ann.vote(game)
    second.do(game, "take-back")
    assert seat_of(game, second).name == "Bob"

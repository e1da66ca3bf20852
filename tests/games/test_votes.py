from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game, Proposal
from tests.engine.scene import WRONG
from tests.games.scenes import fresh, known_game, pass_turn, public_log, state_of, suggest
from tests.games.visitor import ACCEPTED, Visitor


def agree(game, kind, proposer, *others):
    proposer.do(game, "propose", kind=kind)
    for other in others:
        other.vote(game)


def test_a_pause_needs_everyone_stops_play_and_clock_and_anyone_ends_it(
    slow_game, ann, bob, cy, clock
):
    agree(slow_game, "pause", ann, bob)
    assert "Waiting for Cy" in bob.open(slow_game).text("#votes")
    assert not fresh(slow_game).paused
    cy.vote(slow_game)
    assert ann.open(slow_game).actions == {}
    assert ann.move(slow_game, "roll").refusal == "The game is paused."
    assert "already paused" in ann.refused(slow_game, "propose", kind="pause")
    clock.wait(days=9)

    cy.do(slow_game, "resume")
    assert (fresh(slow_game).turn, fresh(slow_game).deadline) == (1, timezone.now() + timedelta(1))
    assert ann.move(slow_game, "roll") == ACCEPTED


def test_a_card_owed_by_someone_who_resigns_in_a_pause_is_shown_after_it(game, ann, bob, cy):
    suggest(game, "white", "wrench")
    agree(game, "pause", ann, bob, cy)
    bob.do(game, "resign")
    ann.do(game, "resume")
    assert state_of(game).suggestions[-1].shown == "white"


def test_the_table_can_agree_to_end(game, ann, bob, cy):
    agree(game, "end", cy, ann, bob)
    assert fresh(game).status == Game.Status.ABANDONED
    assert public_log(game)[-1] == "The table agreed to end the game."


def test_one_no_settles_it_and_a_proposer_may_withdraw(game, ann, bob, cy):
    agree(game, "end", ann, bob)
    late = cy.open(game).forms()["vote"].fields
    cy.vote(game, "no")
    agree(game, "end", ann, bob)
    assert "already been settled" in cy.refused(game, "vote", **late, answer="yes")
    ann.vote(game, "no")
    assert (Proposal.objects.count(), fresh(game).status) == (0, Game.Status.PLAYING)


def test_outsiders_and_ghosts_have_no_vote_on_ending(game, ann, bob, cy, stranger):
    ann.move(game, "accuse", **WRONG._asdict())
    bob.do(game, "propose", kind="end")
    for visitor in (ann, stranger):
        for word in ("yes", "no"):
            ballot = {"proposal": Proposal.objects.get().pk, "answer": word}
            assert "other players to decide" in visitor.refused(game, "vote", **ballot)
    cy.vote(game)
    assert fresh(game).is_over


def test_a_vote_stops_waiting_for_someone_who_becomes_a_ghost(game, ann, bob, cy):
    agree(game, "pause", bob, cy)
    ann.move(game, "accuse", **WRONG._asdict())
    assert fresh(game).paused


def test_a_vote_stops_waiting_for_someone_who_leaves(game, ann, bob, cy):
    agree(game, "end", ann)
    bob.do(game, "resign")
    cy.do(game, "hand-to-bot")
    assert fresh(game).is_over


def test_alone_with_bots_one_voice_is_enough(ann):
    game = known_game(ann, bots=["novice", "novice"])
    agree(game, "end", ann)
    assert fresh(game).is_over


def test_the_host_slows_a_game_alone_and_it_stops_waiting_for_cards(game, ann):
    suggest(game, "white", "wrench")
    ann.do(game, "pace", pace=72)
    assert state_of(game).suggestions[-1].shown == "white"
    assert fresh(game).deadline == timezone.now() + timedelta(days=3)


def test_any_other_change_of_pace_needs_everyone(slow_game, ann, bob, cy):
    bob.do(slow_game, "pace", pace=168)
    assert "Another change" in ann.refused(slow_game, "pace", pace=0)
    ann.vote(slow_game, "no")

    ann.do(slow_game, "pace", pace=0)
    bob.vote(slow_game)
    assert fresh(slow_game).pace == 24
    cy.vote(slow_game)
    assert (fresh(slow_game).pace, fresh(slow_game).deadline) == (0, None)
    assert "already has that pace" in ann.refused(slow_game, "pace", pace=0)


@pytest.mark.parametrize(
    ("kind", "rated", "carried"),
    [("pause", True, True), ("end", False, True), ("end", True, False)],
)
def test_a_dead_phone_vetoes_nothing_but_the_end_of_a_rated_game(cy, clock, kind, rated, carried):
    mia, max_ = Visitor.member("mia"), Visitor.member("max")
    game = known_game(mia, max_, cy, rated=rated)
    pass_turn(game)
    pass_turn(game)
    clock.wait(minutes=3, seconds=1)
    mia.do(game, "skip")
    clock.wait(seconds=15)
    max_.open(game)
    agree(game, kind, mia, max_)
    assert (fresh(game).paused or fresh(game).is_over) is carried


@pytest.mark.parametrize("paused", [False, True])
def test_a_break_or_an_outage_lets_nobody_end_a_live_game_alone(game, ann, bob, cy, clock, paused):
    if paused:
        agree(game, "pause", ann, bob, cy)
    agree(game, "end", ann)
    clock.jump(hours=1)
    clock.wait(seconds=5)
    assert "Waiting for Bob, Cy" in ann.open(game).text("#votes")


def test_a_game_does_not_go_live_with_nobody_there(slow_game, ann, clock):
    ann.do(slow_game, "pace", pace=0)
    for _ in range(4):
        clock.wait(hours=24, seconds=1)
    assert (fresh(slow_game).pace, Proposal.objects.count()) == (24, 1)


def test_a_ghost_cannot_end_the_game_of_someone_who_is_away(ann, bob, clock):
    game = known_game(ann, bob)
    ann.move(game, "accuse", **WRONG._asdict())
    clock.wait(minutes=4)
    ann.do(game, "skip")
    clock.wait(seconds=15)
    agree(game, "end", ann)
    assert fresh(game).status == Game.Status.PLAYING


def test_someone_long_gone_from_a_slow_game_has_no_veto(slow_game, ann, bob, clock):
    for _ in range(4):
        clock.wait(hours=24)
    bob.open(slow_game)
    agree(slow_game, "end", ann, bob)
    assert fresh(slow_game).is_over


@pytest.mark.parametrize("has_looked", [True, False])
def test_a_vote_settles_by_itself_once_the_last_voter_counts_as_gone(
    ann, bob, cy, clock, has_looked
):
    game = known_game(ann, bob, cy)
    if has_looked:
        cy.open(game)
    agree(game, "pause", ann, bob)
    clock.wait(minutes=1)
    revision = fresh(game).revision
    clock.wait(minutes=2)
    assert (fresh(game).paused, fresh(game).revision) == (False, revision)
    clock.wait(seconds=1)
    assert (fresh(game).paused, Proposal.objects.count()) == (True, 0)


def test_a_vote_settles_by_itself_in_a_slow_game_that_is_paused(slow_game, ann, bob, cy, clock):
    ann.move(slow_game, "accuse", **WRONG._asdict())
    agree(slow_game, "pause", bob, cy)
    bob.do(slow_game, "pace", pace=72)
    cy.vote(slow_game)
    clock.wait(days=3)
    assert fresh(slow_game).pace == 24
    clock.wait(seconds=1)
    assert fresh(slow_game).pace == 72


def test_the_sweep_leaves_alone_a_vote_in_which_the_absent_still_count(db, clock):
    mia, max_ = Visitor.member("mia"), Visitor.member("max")
    game = known_game(mia, max_, rated=True)
    agree(game, "end", mia)
    clock.wait(minutes=1)
    revision = fresh(game).revision
    clock.wait(hours=1)
    assert (Proposal.objects.count(), fresh(game).revision) == (1, revision)


def test_staying_away_during_a_pause_costs_nobody_their_vote(slow_game, ann, bob, cy, clock):
    agree(slow_game, "pause", ann, bob, cy)
    clock.wait(days=9)
    ann.do(slow_game, "resume")
    agree(slow_game, "end", ann)
    assert "Waiting for Bob, Cy" in ann.open(slow_game).text("#votes")


def test_a_request_to_end_lapses_when_its_proposer_begins_another_turn(ann, bob):
    game = known_game(ann, bob)
    ann.move(game, "stay")
    agree(game, "end", ann)
    ann.move(game, "end")
    bob.move(game, "stay")
    bob.move(game, "end")
    assert Proposal.objects.exists()
    ann.move(game, "stay")
    ann.move(game, "end")
    bob.move(game, "accuse", **WRONG._asdict())
    assert (Proposal.objects.count(), fresh(game).status) == (0, Game.Status.PLAYING)

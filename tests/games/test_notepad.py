import pytest
from django.db import connection

from games.deduction import count as counting
from games.live import pad
from games.models import Notepad
from tests.engine.scene import WRONG
from tests.games.scenes import known_game, pass_turn, seat_of, state_of, suggest
from tests.games.visitor import ACCEPTED, Visitor


def labels(page, card):
    return [cell.attributes["aria-label"] for cell in page.tree.css(f"#pad-{card} button")]


def marks(game, visitor):
    return seat_of(game, visitor).notepad.marks


def notes_on(page):
    return page.tree.css_first("#notes-text").text()


def with_evidence(ann, bob, cy, level):
    """Bob passes and Cy shows Ann the Rope; then Ann shows Bob the Candlestick."""
    game = known_game(ann, bob, cy, notepad=level)
    suggest(game, "plum", "rope")
    cy.move(game, "show", card="rope")
    ann.move(game, "end")
    bob.move(game, "passage")
    bob.move(game, "suggest", suspect="plum", weapon="candlestick", room="conservatory")
    ann.move(game, "show", card="candlestick")
    return game


def test_a_cell_holds_one_verdict_and_any_numbers_and_a_second_tap_rubs_out(game, ann):
    for symbol, expected in zip("m2y1y2", ["m", "m2", "y2", "y12", "12", "1"], strict=True):
        ann.do(game, "mark", cell="plum.3", symbol=symbol)
        assert marks(game, ann) == {"plum.3": expected}


def test_undo_goes_back_mark_by_mark(game, ann):
    for cell, symbol in (("plum.1", "n"), ("rope.2", "m"), ("plum.1", "y")):
        ann.do(game, "mark", cell=cell, symbol=symbol)
    for expected in ({"plum.1": "n", "rope.2": "m"}, {"plum.1": "n"}, {}):
        ann.do(game, "undo")
        assert marks(game, ann) == expected
    assert ann.refused(game, "undo") == "There is no mark to undo."


@pytest.mark.parametrize("cell", ["plum.4", "plum.-1", "plum", "axe.0", "plum.\u0661"])
def test_a_cell_that_the_pad_lacks_is_refused(game, ann, cell):
    assert ann.refused(game, "mark", cell=cell, symbol="y") == "The notepad has no such cell."


def test_marks_and_notes_are_on_all_ones_devices_and_nobody_elses(game, ann, bob):
    text = "\n  Bob blinked </textarea> at 绳子\n"
    others_page = bob.open(game).text("#screen")
    ann.do(game, "mark", cell="plum.1", symbol="m")
    ann.do(game, "notes", text=text.replace("\n", "\r\n"))
    tablet = Visitor(ann.user).open(game)
    assert labels(tablet, "plum")[1] == "your mark: maybe"
    assert notes_on(tablet) == text
    assert "blinked" not in others_page + bob.open(game).html
    assert labels(bob.open(game), "plum")[1] != "your mark: maybe"


def test_notes_past_the_limit_are_refused_and_the_old_ones_kept(game, ann):
    longest = "🕵\r\n" * (Notepad.MAX_TEXT // 2)
    assert ann.post(game, "notes", text=longest) == ACCEPTED
    assert "4000 characters at most; this has 4001" in ann.refused(
        game, "notes", text=longest + "x"
    )
    assert len(notes_on(ann.open(game))) == Notepad.MAX_TEXT


def test_own_marks_are_never_evidence(ann, bob, cy):
    game = known_game(ann, bob, cy, notepad="inspector")
    before = ann.open(game)
    ann.do(game, "mark", cell="green.3", symbol="y")
    after = ann.open(game)
    assert after.text("#verdict") == before.text("#verdict") == "120 solutions remain"
    assert labels(after, "plum") == labels(before, "plum")


def test_paper_marks_only_ones_own_hand(ann, bob, cy):
    page = ann.open(with_evidence(ann, bob, cy, "paper"))
    assert labels(page, "candlestick") == ["has it", "blank", "blank", "blank"]
    assert labels(page, "rope") == labels(page, "plum") == ["blank"] * 4
    assert not any(sign in page.html for sign in ("Seen by", "has seen it", "in disproof"))


def test_the_clerk_writes_down_what_was_seen_and_draws_no_conclusion(ann, bob, cy):
    game = with_evidence(ann, bob, cy, "clerk")
    page = ann.open(game)
    assert labels(page, "rope")[2] == "has it"
    assert "has seen it" in labels(page, "candlestick")[1]
    assert "Seen by Bob" in page.text("#hand")
    assert labels(page, "plum") == ["lacks it"] * 3 + ["blank"]
    assert labels(bob.open(game), "rope")[2] == "in disproof 1"


def test_the_inspector_draws_it_and_says_why(ann, bob, cy):
    game = with_evidence(ann, bob, cy, "inspector")
    assert labels(ann.open(game), "plum")[3] == "has it, why?"
    reasons = ann.open(game, "why", cell="plum.3").text("#why")
    assert "turn 1" in reasons
    assert "turn 2" in reasons
    assert "does not settle" in ann.open(game, "why", cell="hall.3").text("#why")
    assert ann.open(game, "why", cell="hall.9").status == 404


@pytest.mark.parametrize("level", ["paper", "clerk"])
def test_below_the_inspector_nothing_is_deduced_or_sent(sockets, ann, bob, cy, level, counts):
    game = with_evidence(ann, bob, cy, level)
    socket = sockets.open(ann, game)
    bob.move(game, "end")
    suggest(game, "plum", "wrench")
    sent = ann.open(game).text("#screen") + "".join(socket.frames + socket.sync())
    assert not any(sign in sent for sign in ("%", "deduced, ask", "solutions remain", "Guilty"))
    assert ann.open(game, "why", cell="plum.3").status == 403
    assert counts == []


@pytest.fixture
def counts(monkeypatch):
    """For each count of deals that is really made, whether a transaction was open."""
    made, real = [], counting.Answer

    def spy(*args, **kwargs):
        made.append(connection.in_atomic_block)
        return real(*args, **kwargs)

    counting.count.cache_clear()
    pad._sheet.cache_clear()
    monkeypatch.setattr(counting, "Answer", spy)
    return made


def test_deduction_runs_outside_the_lock_and_only_on_new_evidence(
    transactional_db, ann, bob, cy, counts
):
    game = with_evidence(ann, bob, cy, "inspector")
    bob.move(game, "accuse", **WRONG._asdict())
    for visitor in (ann, bob, cy):
        visitor.open(game)
    assert counts
    assert not any(counts)

    counts.clear()
    pass_turn(game)
    ann.move(game, "roll")
    ann.do(game, "mark", cell="hall.1", symbol="m")
    cy.do(game, "say", text="Hm")
    for visitor in (ann, bob, cy):
        visitor.open(game)
    assert counts == []


def shown_to_ann(game, ann):
    suggest(game, "white", "knife")
    card = state_of(game).suggestions[-1].shown
    ann.move(game, "end")
    pass_turn(game)
    pass_turn(game)
    return card


def test_the_standing_order_follows_the_ranking_but_prefers_a_card_already_seen(
    slow_game, ann, bob
):
    bob.do(slow_game, "rank", card="knife")
    assert bob.open(slow_game).forms()["rank"].choices["card"][0] == "knife"
    assert shown_to_ann(slow_game, ann) == "knife"
    bob.do(slow_game, "rank", card="white")
    assert shown_to_ann(slow_game, ann) == "knife"


def test_only_ones_own_cards_can_be_ranked(game, bob):
    assert {bob.refused(game, "rank", card=card) for card in ("plum", "rope")} == {
        "You can rank only your own cards."
    }


def test_a_slow_game_asks_only_those_who_want_it_until_they_change_their_mind(slow_game, bob):
    bob.do(slow_game, "answering", mode="ask")
    assert suggest(slow_game, "white", "wrench").game.awaited == 1
    bob.do(slow_game, "answering", mode="auto")
    assert state_of(slow_game).suggestions[-1].shown == "white"

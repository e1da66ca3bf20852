from tests.engine.scene import WRONG
from tests.factories import accuse
from tests.games.scenes import known_game
from tests.games.visitor import ACCEPTED, Visitor


def test_talk_is_shown_as_text_to_the_players_only(game, ann, bob, stranger):
    text = "<img src=x> & {{ csrf_token }} <!--csrf--> مرحبا"
    assert ann.submit(game, "say", text=text, tab="talk").response.request["QUERY_STRING"] == (
        "tab=talk"
    )
    assert bob.open(game).texts("#talk p") == [f"Ann{text}"]
    assert "مرحبا" not in stranger.open(game).html + ann.open(game, "table-screen").html


def test_a_message_has_from_one_to_five_hundred_characters(game, ann):
    assert ann.refused(game, "say", text="  ") == "Type a message."
    assert "500 characters at most; this has 501" in ann.refused(game, "say", text="é" * 501)
    assert ann.post(game, "say", text="é" * 500) == ACCEPTED


def test_rule_11_a_ghost_who_has_seen_the_case_file_is_silent_until_the_end(game, ann):
    ann.move(game, "accuse", **WRONG._asdict())
    page = ann.open(game)
    assert "Wrench" in page.text("#hand")
    assert "say" not in page.forms()
    assert "seen the Case File" in ann.refused(game, "say", text="It was Plum")
    accuse(game, right=True)
    assert ann.post(game, "say", text="I knew it") == ACCEPTED


def test_rule_11_a_rated_games_ghost_has_seen_nothing_and_may_talk(db):
    mia = Visitor.member("mia")
    game = known_game(mia, Visitor.member("max"))
    mia.move(game, "accuse", **WRONG._asdict())
    assert "Wrench" not in mia.open(game).text("#hand")
    assert mia.post(game, "say", text="Oh well") == ACCEPTED

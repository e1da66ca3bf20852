from games.bots.novice import novice
from games.engine import commands as c
from games.engine.state import Phase

from .tables import CASE_FILE, choices, standing, suggest, table


def named_after(*turns):
    return choices(novice, standing(table(*turns), "hall", phase=Phase.SUGGEST))


def test_it_crosses_off_the_cards_that_it_holds_or_is_shown():
    named = named_after("green rope study", None, None)
    assert {s.suspect for s in named} == {"white", "peacock", "plum"}


def test_it_learns_nothing_from_the_suggestions_of_others():
    assert named_after(None, "scarlet revolver kitchen", "plum rope study") == named_after()


def test_it_acts_on_its_own_suggestion_that_nobody_disproves():
    assert {s.suspect for s in named_after("plum candlestick kitchen", None, None)} == {"plum"}
    assert choices(novice, suggest(table(), *CASE_FILE)) == {c.Accuse(*CASE_FILE)}

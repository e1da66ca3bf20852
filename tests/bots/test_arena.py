import json

import pytest
from django.core.management import CommandError, call_command

from games.bots import match
from games.bots.arena import results
from games.bots.logician import logician
from games.bots.safety import safe_choice
from games.bots.standings import wilson_interval
from games.engine.evolve import replay
from games.engine.state import Ending, Rules

ODD = "tests.bots.odd_bots"


@pytest.fixture
def arena(capfd):
    def run(*arguments):
        call_command("arena", *arguments)
        return capfd.readouterr()

    return run


def test_json_holds_only_the_totals_by_bot(arena):
    totals = json.loads(arena("--seats=novice,logician,logician", "--games=9", "--json").out)
    wins = totals["bots"]["novice"]["wins"]
    assert totals == {
        "games": 9,
        "bots": {
            "novice": {"seats": 1, "wins": wins, "wrong": 0},
            "logician": {"seats": 2, "wins": 9 - wins, "wrong": 0},
        },
    }


def test_the_table_gives_rates_intervals_wrong_accusations_rounds_and_times(arena):
    lines = arena("--seats", f"Logician, {ODD}.rash", "--games=4").out.splitlines()
    assert lines[1].split()[:8] == ["logician", "1", "4", "100.0%", "51.0%", "to", "100.0%", "0"]
    assert lines[2].split()[2:8] == ["0", "0.0%", "0.0%", "to", "49.0%", "4"]
    assert lines[1].endswith(" ms")
    assert lines[-1].startswith("Games: 4. Without a winner: 0. Rounds in a game: ")


def test_the_interval_is_wilsons():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_a_seed_gives_the_same_games_on_any_number_of_cores():
    def played(seed, workers):
        games = results(["master", "bluffer", "novice"], 4, seed, Rules(), workers)
        return [(game.winner, [len(seat.seconds) for seat in game.conduct]) for game in games]

    assert played(1, workers=1) == played(1, workers=3) != played(2, workers=1)


def test_the_seats_rotate():
    games = results(["novice", "logician", "logician"], 4, 1, Rules(), workers=1)
    assert [game.names.index("novice") for game in games] == [0, 1, 2, 0]


def test_house_rules_change_the_games(arena):
    def summary(*arguments):
        return arena("--seats=logician,logician", "--games=10", *arguments).out.splitlines()[-1]

    assert len({summary(), summary("--rules=Boxed-Set"), summary("--rules=face-up-dummy")}) == 3


@pytest.mark.parametrize(
    ("bot", "fault"),
    [
        ("broken", "RuntimeError: Out of ideas."),
        ("quitter", "SystemExit"),
        ("lawless", "Refusal"),
        ("meddler", "is not a choice"),
        ("silent", "None is not a choice"),
    ],
)
def test_a_bot_that_fails_is_reported_and_the_games_go_on(arena, bot, fault):
    printed = arena(f"--seats={ODD}.{bot},logician", "--games=2", "--json")
    assert json.loads(printed.out)["bots"]["logician"]["wins"] == 2
    assert fault in printed.err


def test_a_bots_own_printing_stays_out_of_the_report(arena):
    assert json.loads(arena(f"--seats={ODD}.chatty,novice", "--games=1", "--json").out)


def test_a_bot_that_kills_its_process_ends_the_run_with_a_message(arena):
    with pytest.raises(CommandError, match="A process died"):
        arena(f"--seats={ODD}.crasher,novice")


def test_a_game_in_which_nobody_ever_accuses_is_abandoned():
    state = match.play_game([safe_choice] * 3, seed=0).state
    assert (state.ending, state.turn) == (Ending.ABANDONED, 3 * match.MAX_ROUNDS + 1)


def test_a_games_log_replays_to_its_end():
    log, state, _ = match.play_game([logician] * 4, seed=0)
    assert replay(log) == state


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("--seats=master", "two to six seats, not 1"),
        ("--seats=" + "novice," * 7, "two to six seats, not 7"),
        ("--seats=master,genius", "no bot called 'genius'"),
        ("--seats=master,no.such.bot", "Could not import no.such.bot"),
        (f"--seats=master,{ODD}", "is not a function"),
        ("--games=0", "from 1 to 100000, not '0'"),
        ("--games=100001", "from 1 to 100000"),
        ("--games=many", "not 'many'"),
        ("--workers=-1", "from 1 to 256"),
        ("--seed=lucky", "invalid int value"),
        ("--rules=no-dice", "no rule called 'no-dice'"),
        ("--rules=face-up-dummy", "two seats"),
    ],
)
def test_a_bad_option_is_refused_with_the_reason(arena, argument, message):
    with pytest.raises(CommandError, match=message):
        arena(argument)

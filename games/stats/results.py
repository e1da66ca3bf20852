"""What a game's log says about how each seat did."""

from collections import Counter
from collections.abc import Sequence

from games.engine import events as e
from games.engine.evolve import replay
from games.models import Game, Seat
from games.stats.models import Result, Summary


def read_results(game: Game, seats: Sequence[Seat]) -> tuple[Summary, list[Result]]:
    """For a game that was played out. Nothing is saved."""
    assert game.started_at
    assert game.ended_at
    log = game.read_log()
    state = replay(log)

    turns: Counter[int] = Counter()
    accusers, handed_over = set(), set()
    for event in log:
        match event:
            case e.HandedToBot(position):
                handed_over.add(position)
            case e.TurnBegan(position) if position not in handed_over:
                turns[position] += 1
            case e.Accused(position) if position not in handed_over:
                accusers.add(position)

    order = None if state.winner is None else (state.winner - state.first) % state.players + 1
    summary = Summary(
        game=game,
        players=state.players,
        rounds=max(Counter(event.seat for event in log if isinstance(event, e.TurnBegan)).values()),
        is_live=game.is_live,
        duration=game.ended_at - game.started_at,
        winner_order=order,
    )
    return summary, [
        Result(
            seat=seat,
            game=game,
            ended_at=game.ended_at,
            players=state.players,
            bot="" if seat.is_person else seat.bot,
            against_bots=not any(other.is_person for other in seats if other is not seat),
            rated=state.rules.rated,
            won=seat.position == state.winner and seat.position not in handed_over,
            accused=seat.position in accusers,
            turns=turns[seat.position],
        )
        for seat in seats
    ]

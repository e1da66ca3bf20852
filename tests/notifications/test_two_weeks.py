from datetime import UTC, datetime, time

from games import absence, lobby
from games.engine.cards import NAMES
from games.models import Game
from games.table import changing
from tests.factories import accuse, lobby_of, table_of


def test_three_people_finish_a_game_and_each_hears_just_what_they_should(world):
    """Times are UTC, in March 2027. New York's clocks go forward on the 14th."""

    def at(day, hour, minute=0):
        world.wait_until(datetime(2027, 3, day, hour, minute, tzinfo=UTC))

    nights = {"time_zone": "America/New_York", "quiet_from": time(22), "quiet_until": time(7)}
    ann = world.player("ann", push=True, email=True, **nights)
    ben = world.player("ben", email=True)
    cy = world.player("cy", push=True)

    game = lobby_of(ann, pace=Game.Pace.THREE_DAYS)
    with changing(pk=game.pk) as table:
        lobby.invite(table, table.seats[0], ben)
    at(8, 17)
    world.look(game, ann)
    with changing(pk=game.pk) as table:
        lobby.join(table, ben, "ben")
        lobby.join(table, cy, "cy")
        lobby.start(table)
    world.look(game, ann)
    at(8, 17, 5)
    world.play_turn(game, ann)
    at(9, 9)
    world.play_turn(game, ben)

    at(13, 14)
    assert table_of(game).state.missed == (0, 0, 1)
    world.play_turn(game, ann)
    at(13, 20)
    world.play_turn(game, ben)
    at(14, 4)
    world.play_turn(game, cy)
    at(14, 13)
    world.play_turn(game, ann)

    at(15, 0)
    world.outage(days=2)
    at(19, 10)
    world.play_turn(game, ben)
    at(20, 12)
    world.look(game, cy)
    with changing(pk=game.pk) as table:
        absence.resign(table, table.seats[2])
    at(20, 14)
    world.play_turn(game, ann)
    at(22, 15)
    world.look(game, ben)
    accuse(game, right=True)
    at(30, 0)

    assert table_of(game).game.winner == 1
    assert world.heard == [
        ("08 15:00", "ben", "mail", "You are invited"),
        ("08 17:00", "cy", "push", "The game has started"),
        ("08 17:00", "ben", "mail", "The game has started"),
        ("08 17:05", "ben", "mail", "Your turn"),
        ("09 09:00", "cy", "push", "Your turn"),
        ("11 15:00", "cy", "push", "Time is running out"),
        ("12 12:00", "ann", "push", "Your turn"),  # Held from 04:00 to 07:00 in New York.
        ("12 18:00", "ann", "mail", "Your turn"),  # The push went unanswered.
        ("13 14:00", "ben", "mail", "Your turn"),
        ("13 20:00", "cy", "push", "Your turn"),
        ("14 11:00", "ann", "push", "Your turn"),  # 07:00 again, after a shorter night.
        ("14 13:00", "ben", "mail", "Your turn"),
        ("18 19:00", "ben", "mail", "Time is running out"),  # Later by the outage's two days.
        ("19 10:00", "cy", "push", "Your turn"),
        ("20 12:00", "ann", "push", "Your turn"),
        ("20 14:00", "ben", "mail", "Your turn"),
        ("22 15:00", "ann", "push", "The game is over"),
        ("22 15:00", "cy", "push", "The game is over"),
        ("22 21:00", "ann", "mail", "The game is over"),
    ]
    said = [mail.get_content() for mail in world.mail]
    said += [str(phone.messages) for phone in world.phones.values()]
    assert [name for name in NAMES.values() if name in "".join(said)] == []

"""The constant SQL of a move stores and reads what the ORM would."""

import pytest

from games import notepad
from games.models import Event, Game, Notepad, Seat, rows
from games.table import changing
from tests.factories import game_of, guest, play_until


@pytest.mark.django_db
@pytest.mark.parametrize("model", [Game, Seat, Notepad, Event])
def test_rows_are_read_as_the_orm_reads_them(model):
    game = game_of(guest("李"), guest(), bots=["novice"], pace=24)
    play_until(game, lambda table: table.game.turn == 3)
    with changing(pk=game.pk) as table:
        notepad.mark(table, table.seats[0], "plum.1", "y")

    def values(found):
        names = [field.attname for field in model._meta.fields]
        return {
            row.pk: [(vars(row)[name], type(vars(row)[name])) for name in names] for row in found
        }

    assert values(rows.select(model, "1 = %s", [1])) == values(model.objects.all()) != {}

import csv
import io

import pytest

from games.admin import exports
from tests.factories import guest, member
from tests.stats.season import played


def download(client, name):
    response = client.get(f"/admin/{name}.csv")
    assert response.streaming
    return response.getvalue().decode("utf-8-sig")


def rows_of(client, name):
    return list(csv.DictReader(io.StringIO(download(client, name))))


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1+1", "@SUM(A1)", "＝1+1", '"=1+1'])
def test_a_name_like_a_formula_stays_text(moderator, ann, name):
    played(guest(name), ann, winner=0)
    assert rows_of(moderator, "players")[-1]["name"] == f"'{name}"
    assert rows_of(moderator, "results")[0]["name"] == f"'{name}"


def test_no_formula_appears_where_cells_are_split_at_semicolons(moderator):
    guest("a;=1+1;")
    rows = csv.reader(io.StringIO(download(moderator, "players")), delimiter=";")
    assert [cell for row in rows for cell in row if "=" in cell] == ["'=1+1"]


def test_results_keep_their_numbers_and_any_script(moderator, ann):
    game = played(ann, member("Женя"), winner=0)
    loser = rows_of(moderator, "results")[1]
    wanted = {"game": game.code, "name": "Женя", "won": "False"}
    assert loser.items() >= (wanted | {"rating": "1395", "rating_change": "-105"}).items()


def test_batches_neither_lose_nor_repeat_a_row(moderator, monkeypatch):
    monkeypatch.setattr(exports, "BATCH", 2)
    names = [member(f"m{n}").username for n in range(4)]
    assert [row["username"] for row in rows_of(moderator, "players")] == ["mod", *names]

import io
import json

import pytest
from django.core.management import CommandError, call_command

from games.deduction.lines import parse

from .test_count import RECORDED

HAND = ["plum", "green", "white", "rope", "knife", "lead-pipe", "hall", "study", "dining-room"]
OPENING = {"seats": [{"size": 9}, {"size": 9, "has": HAND}]}
LINE = json.dumps(OPENING)


@pytest.fixture
def deduce(monkeypatch):
    def run(data):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        call_command("deduce")

    return run


def replies(capsys):
    out, err = capsys.readouterr()
    return [json.loads(line) for line in out.splitlines()], err


def test_each_position_gets_its_answer_and_time(deduce, capsys):
    recorded = [json.loads(line) for line in RECORDED[:3]]
    deduce("\n".join(json.dumps(each["position"]) for each in recorded).encode())
    answers, _ = replies(capsys)
    assert all(answer.pop("ms") > 0 for answer in answers)
    assert answers == [each["answer"] for each in recorded]


def test_a_file_saved_on_windows_is_read(deduce, capsys):
    deduce(f"{LINE}\r\n\r\n  \r\n{LINE}\r\n".encode("utf-8-sig"))
    assert [answer["deals"] for answer in replies(capsys)[0]] == [3 * 3 * 6] * 2


def test_cards_may_be_typed_as_people_write_them():
    typed = LINE.replace("lead-pipe", " Lead Pipe").replace("green", "Mr. Green")
    typed = typed.replace("plum", "ｐｌｕｍ").replace("9", "9.0")
    assert parse(typed.replace("dining-room", "DINING_ROOM")) == parse(LINE)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{", "truncated"),
        (json.dumps({"position": OPENING, "not_solution": []}).encode(), "belongs inside"),
        (b"[]", "Expected `object`"),
        (b"\xff", "can't decode"),
        (b'{"seats":' + b"[" * 100_000, "nested too deeply"),
        (LINE.replace("rope", "axe").encode(), "'axe' is not a card"),
        (LINE.replace("has", "holds").encode(), "unknown field `holds`"),
        (LINE.replace("9", "8", 1).encode(), "add up to 17"),
        (LINE.replace("9", '"nine"', 1).encode(), "$.seats[0].size"),
        (b'{"seats": [{"size": 9}, {"size": 9}]}', "one hand must be known in full"),
        (
            json.dumps(OPENING | {"not_solution": [["plum", "green", "hall"]]}).encode(),
            "one weapon",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_line_is_named_and_the_rest_still_run(deduce, capsys, line, cause):
    with pytest.raises(CommandError, match="could not be read: 1"):
        deduce(b"\n" + line + b"\n" + LINE.encode())
    (refusal, answer), message = replies(capsys)
    assert message.startswith("Line 2: ")
    assert cause in message
    assert (refusal, answer["deals"]) == ({"error": message.strip()}, 54)

from typing import Any

from django import forms
from django.http import QueryDict

from games.models import Game

OPEN = "open"


class MomentForm(forms.Form):
    """Which turn to look at, and through whose eyes. `step` is a button's jump from `turn`."""

    step = forms.IntegerField(required=False, error_messages={"invalid": "A step is a number."})

    def __init__(self, query: QueryDict, game: Game, players: int) -> None:
        super().__init__(query)
        self.last = game.turn
        self.fields["turn"] = _number_up_to(
            game.turn, f"This game's turns go from 0, the deal, to {game.turn}."
        )
        self.fields["eyes"] = forms.TypedChoiceField(
            choices=[(value, value) for value in (OPEN, *range(players))],
            coerce=lambda value: None if value == OPEN else int(value),
            empty_value=None,
            required=False,
            error_messages={"invalid_choice": "Nobody sat in that seat."},
        )

    def moment(self) -> tuple[int, int | None]:
        """The turn and the seat. Whatever was asked wrongly falls back to the deal, cards open."""
        self.is_valid()
        asked: dict[str, Any] = self.cleaned_data
        turn = (asked.get("turn") or 0) + (asked.get("step") or 0)
        return min(max(turn, 0), self.last), asked.get("eyes")


def _number_up_to(most: int, message: str) -> forms.IntegerField:
    messages = dict.fromkeys(("invalid", "min_value", "max_value"), message)
    return forms.IntegerField(min_value=0, max_value=most, required=False, error_messages=messages)

"""What the game's forms may send. The engine, not these, judges whether a move is legal."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest

from accounts.names import NameField
from games import codes, notepad
from games.engine.cards import CARDS, SUSPECTS
from games.engine.commands import Refusal
from games.models import Game, Message, Notepad, Proposal, Seat


def valid(form_class: type[forms.Form], request: HttpRequest) -> dict[str, Any]:
    """The POST's cleaned data, or a refusal that names its first fault."""
    form = form_class(request.POST)
    if not form.is_valid():
        raise Refusal(next(iter(form.errors.values()))[0])
    return form.cleaned_data


def _choice(choices: Any, what: str, coerce: Callable[[Any], Any] = str) -> forms.Field:
    message = f"Choose {what}."
    return forms.TypedChoiceField(
        choices=choices,
        coerce=coerce,
        error_messages={"required": message, "invalid_choice": message},
    )


def _number(what: str) -> forms.Field:
    errors = dict.fromkeys(("required", "invalid", "min_value", "max_value"), f"Choose {what}.")
    return forms.IntegerField(min_value=0, max_value=2**63 - 1, error_messages=errors)


class TextField(forms.CharField):
    """Browsers send a line break as two characters, but count it as one."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


def _too_long(what: str) -> str:
    return f"{what} can have %(limit_value)d characters at most; this has %(show_value)d."


class CodeForm(forms.Form):
    code = forms.CharField(max_length=500, error_messages={"required": "Type the game's code."})

    def clean_code(self) -> str:
        try:
            return codes.read_code(self.cleaned_data["code"])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class NameForm(forms.Form):
    name = NameField()


class SuspectForm(forms.Form):
    suspect = _choice([(suspect, suspect) for suspect in SUSPECTS], "a suspect")


class BotForm(forms.Form):
    level = _choice(Seat.Bot.choices, "a bot's level")


class SeatForm(forms.Form):
    seat = _number("a seat")


class InvitationForm(forms.Form):
    username = forms.CharField(max_length=150, error_messages={"required": "Type a username."})


class PaceForm(forms.Form):
    pace = _choice(Game.Pace.choices, "a pace", int)


class OptionsForm(PaceForm):
    timer = _choice(Game.Timer.choices, "a turn timer", int)
    notepad = _choice(Game._meta.get_field("notepad").choices, "a notepad")
    keep_moving = forms.BooleanField(required=False)
    exact_roll = forms.BooleanField(required=False)
    blocking = forms.BooleanField(required=False)
    open_dummy = forms.BooleanField(required=False)
    rated = forms.BooleanField(required=False)
    boxed_set = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("boxed_set"):
            self.cleaned_data |= {"keep_moving": True, "exact_roll": True, "blocking": True}
        return self.cleaned_data


class ProposalForm(forms.Form):
    kind = _choice(
        [(kind, kind) for kind in (Proposal.Kind.PAUSE, Proposal.Kind.END)], "pause or end"
    )


class VoteForm(forms.Form):
    proposal = _number("a request to answer")
    answer = _choice([("yes", "yes"), ("no", "no")], "yes or no")


class AnsweringForm(forms.Form):
    mode = _choice([("ask", "ask"), ("auto", "auto")], "how your cards are shown")


class CardForm(forms.Form):
    card = _choice([(card, card) for card in CARDS], "a card")


class MessageForm(forms.Form):
    text = TextField(
        max_length=Message.MAX_TEXT,
        error_messages={"required": "Type a message.", "max_length": _too_long("A message")},
    )


class MarkForm(forms.Form):
    cell = forms.CharField(max_length=20, error_messages={"required": "Choose a cell."})
    symbol = _choice([(s, s) for s in (*notepad.VERDICTS, *notepad.NUMBERS)], "a mark")


class NotesForm(forms.Form):
    text = TextField(
        required=False,
        strip=False,
        max_length=Notepad.MAX_TEXT,
        error_messages={"max_length": _too_long("Your notes")},
    )


class PagePosition(NamedTuple):
    have: frozenset[str]
    revision: int | None
    length: int
    table_screen: bool
    hidden: bool


class SyncForm(forms.Form):
    """What a page says it shows. Whatever is missing or garbled is simply sent again."""

    have = forms.CharField(max_length=1000)
    revision = forms.IntegerField(min_value=0)
    length = forms.IntegerField(min_value=0)
    table = forms.BooleanField(required=False)
    hidden = forms.BooleanField(required=False)

    def as_position(self) -> PagePosition:
        self.is_valid()
        data = self.cleaned_data
        return PagePosition(
            have=frozenset(data["have"].split(".") if {"have", "length"} <= data.keys() else ()),
            revision=data.get("revision"),
            length=data.get("length", 0),
            table_screen=data["table"],
            hidden=data["hidden"],
        )

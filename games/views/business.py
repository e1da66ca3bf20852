"""The forms around the play: talk, votes, skipping, and how a seat is played."""

from django.http import HttpRequest

from games import absence, limits, play, talk, votes
from games.engine.commands import Refusal

from . import forms
from .access import at_table, in_seat, table_form
from .forms import valid


@table_form
def say(request: HttpRequest, code: str) -> None:
    with in_seat(request, code) as (table, seat):
        limits.MESSAGES.spend(seat.user_id)
        table.talked = True
        talk.say(table, seat, valid(forms.MessageForm, request)["text"])


@table_form
def skip(request: HttpRequest, code: str) -> None:
    with in_seat(request, code) as (table, seat):
        absence.warn_of_skip(table, seat)


@table_form
def resign(request: HttpRequest, code: str) -> None:
    with in_seat(request, code) as (table, seat):
        absence.resign(table, seat)
        votes.settle(table)


@table_form
def hand_to_bot(request: HttpRequest, code: str) -> None:
    with in_seat(request, code) as (table, seat):
        absence.hand_to_bot(table, seat)
        votes.settle(table)


@table_form
def skip_to_end(request: HttpRequest, code: str) -> None:
    with in_seat(request, code) as (table, _):
        absence.skip_to_end(table)


@table_form
def propose(request: HttpRequest, code: str) -> None:
    with in_seat(request, code) as (table, seat):
        limits.REQUESTS.spend(seat.user_id)
        votes.propose(table, seat, valid(forms.ProposalForm, request)["kind"])


@table_form
def change_pace(request: HttpRequest, code: str) -> None:
    with in_seat(request, code) as (table, seat):
        limits.REQUESTS.spend(seat.user_id)
        votes.change_pace(table, seat, valid(forms.PaceForm, request)["pace"])


@table_form
def vote(request: HttpRequest, code: str) -> None:
    ballot = valid(forms.VoteForm, request)
    with at_table(request, code) as table:
        votes.vote(table, request.user.pk, ballot["proposal"], approve=ballot["answer"] == "yes")


@table_form
def resume(request: HttpRequest, code: str) -> None:
    with in_seat(request, code) as (table, _):
        votes.resume(table)


@table_form
def set_answering(request: HttpRequest, code: str) -> None:
    with in_seat(request, code) as (table, seat):
        play.set_answering(table, seat, valid(forms.AnsweringForm, request)["mode"] == "auto")


@table_form
def rank_first(request: HttpRequest, code: str) -> None:
    with in_seat(request, code) as (table, seat):
        card = valid(forms.CardForm, request)["card"]
        ranking = seat.ranking or table.view(seat).hand
        if card not in ranking:
            raise Refusal("You can rank only your own cards.")
        seat.ranking = [card, *(other for other in ranking if other != card)]
        seat.save(update_fields=["ranking"])
        table.private_to = seat.user_id

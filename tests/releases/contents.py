"""What users have stored, as they would find it. These run inside `clue shell`."""

import json
from random import Random

from allauth.account.models import EmailAddress
from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from accounts.models import Device, User
from games import absence, lobby, notepad, play, talk, votes
from games.engine.commands import Accuse
from games.models import Game
from games.review.tasks import work_out
from games.stats.models import Result
from games.stats.tasks import sweep as record_results
from games.table import changing
from tests import factories

PASSWORD = "a long old password"


def fill():
    """A little of everything that can be stored."""
    ann = factories.member("Ann", name="Änn", email="ann@example.com", time_zone="Asia/Tokyo")
    ann.set_password(PASSWORD)
    ann.save()
    EmailAddress.objects.create(user=ann, email=ann.email, primary=True, verified=True)
    ben, guest = factories.member("ben"), factories.guest("李 <b>")

    solved = factories.game_of(ann, ben, guest)
    factories.play_until(solved, lambda table: table.game.turn == 8)
    factories.accuse(solved, right=False)
    factories.accuse(solved, right=True)
    work_out(solved.pk)
    record_results()

    running = factories.game_of(guest, ann, ben, pace=24, notepad="inspector", exact_roll=True)
    factories.play_until(running, lambda table: table.game.turn == 10)
    with changing(pk=running.pk) as table:
        notepad.mark(table, table.seats[0], "plum.1", "m")
        notepad.write_notes(table.seats[0], "Two\nlines")
        talk.say(table, table.seats[1], "=1+1 & <i>then</i>")
        absence.resign(table, table.seats[2])
        votes.propose(table, table.seats[0], "pause")

    asked = factories.game_of(ann, guest, notepad="paper")
    factories.play_until(asked, lambda table: table.game.phase == "disprove")
    with changing(pk=factories.lobby_of(guest, bots=["master"], pace=72).pk) as table:
        lobby.invite(table, table.seats[0], ben)
    Device.objects.create(user=ben, endpoint="https://push.invalid/1", p256dh="k", auth="a")


def describe():
    people = User.objects.order_by("pk")
    print(json.dumps([_person(user) for user in people], ensure_ascii=False, indent=1))


def _person(user):
    return {
        "names": [user.username, user.name],
        "password works": user.check_password(PASSWORD),
        "preferences": [user.time_zone, user.verified_email()],
        "devices": user.devices.count(),
        "invitations": [invitation.game.code for invitation in user.invitations.all()],
        "wins": list(Result.objects.filter(seat__user=user).values_list("won", flat=True)),
        "games": {seat.game.code: _game(seat) for seat in user.seats.order_by("game")},
    }


def _game(seat):
    table, pad = factories.table_of(seat.game), notepad.notepad_of(seat)
    game = table.game
    facts = {
        "options": [game.status, game.pace, game.notepad, game.exact_roll, game.rated],
        "seats": [[other.name, other.suspect, other.bot] for other in table.seats],
        "notepad": [pad.marks, pad.text],
        "talk": [message.text for message in game.messages.all()],
        "proposals": [proposal.kind for proposal in game.proposals.all()],
    }
    if game.status != Game.Status.LOBBY:
        view = table.view(seat)
        facts["play"] = " ".join([*view.hand, *view.tokens.values(), view.phase, str(view.turn)])
        facts["seen"] = " ".join(suggestion.shown or "-" for suggestion in view.suggestions)
        facts["events"] = len(game.read_log())
    return facts


def carry_on():
    """Open each player's pages, and play each running game to its end."""
    for user in User.objects.all():
        client = Client(SERVER_NAME="localhost")
        client.force_login(user)
        assert client.get("/profile/").status_code == 200
        for seat in user.seats.all():
            page = LexborHTMLParser(client.get(seat.game.get_absolute_url()).text)
            assert seat.name in page.css_first("#screen").text()
    for game in Game.objects.filter(status=Game.Status.FINISHED):
        assert client.get(f"{game.get_absolute_url()}review/").status_code == 200
    for game in Game.objects.filter(status=Game.Status.PLAYING):
        factories.step(game, Random(0))
        with changing(pk=game.pk) as table:
            play.act(table, table.awaited, Accuse(*table.state.case_file))
    print(Game.objects.filter(status=Game.Status.PLAYING).count())

import re
import socket

import pytest
from django.test import Client

from games.models import Game
from games.notifications.models import Notification
from tests.factories import game_of

SITE = "https://clue.example.com"


@pytest.fixture
def ann(world):
    return world.player("ann", email=True)


@pytest.fixture
def game(world, ann):
    return game_of(ann, world.player("ben", name="=?utf-8?q?x?= & 本"), pace=Game.Pace.DAY)


def test_mail_links_to_the_public_address_and_keeps_names_out_of_its_headers(world, game):
    world.sweep()
    (mail,) = world.mail
    assert mail["Subject"] == f"Your turn (Clue game {game.code})"
    assert "At the table: =?utf-8?q?x?= & 本." in mail.get_content()
    link, unsubscribe = re.findall(r"https?://\S+", mail.get_content())
    assert link == SITE + game.get_absolute_url()
    assert dict(mail.raw_items())["List-Unsubscribe"].strip() == f"<{unsubscribe}>"
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"


def test_the_unsubscribe_link_acts_on_a_post_only_and_needs_no_cookie(world, ann, game):
    world.sweep()
    path = world.mail[0]["List-Unsubscribe"].strip(" <>").removeprefix(SITE)
    mail_program = Client(enforce_csrf_checks=True)

    assert "Stop the e-mails" in mail_program.get(path).text
    assert mail_program.post(path[:-2] + "/").status_code == 404
    ann.refresh_from_db()
    assert ann.notify_by_email

    assert "E-mails are off" in mail_program.post(path, {"List-Unsubscribe": "One-Click"}).text
    world.wait(hours=23)
    assert len(world.mail) == 1


def test_an_unconfirmed_address_gets_nothing(world, ann, game):
    ann.emailaddress_set.update(verified=False)
    world.wait(hours=23)
    assert world.mail == []


def test_without_a_mail_server_nothing_is_recorded_as_sent(world, game, settings):
    settings.CLUE_MAIL_ENABLED = False
    world.sweep()
    assert Notification.objects.get(kind="turn").status == "unreachable"


def test_mail_that_is_turned_away_for_now_is_sent_again(world, game):
    world.inbox.refusals = 2
    world.wait(hours=1)
    assert world.heard == [("08 15:02", "ann", "mail", "Your turn")]


def test_a_refused_address_is_not_tried_again(world, game):
    async def refuse(*args):
        return "550 No such person: ann@example.com"

    world.inbox.handle_RCPT = refuse
    world.wait(hours=1)
    notice = Notification.objects.get(kind="turn")
    assert (notice.status, notice.attempts, notice.error) == ("failed", 1, "SMTP 550")


@pytest.mark.parametrize(("looks", "mails"), [(True, 0), (False, 1)])
def test_mail_follows_a_push_only_if_it_goes_unanswered(world, ann, game, looks, mails):
    phone = world.phone_for(ann)
    world.wait(minutes=119)
    assert (phone.titles, world.mail) == (["Your turn"], [])
    if looks:
        world.look(game, ann)
    world.wait(hours=10)
    assert len(world.mail) == mails


def test_a_mail_server_that_hangs_is_tried_again(world, game, settings):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = silent.getsockname()[1], 0.1
        world.sweep()
    assert Notification.objects.get(kind="turn").error == "SMTPServerDisconnected"
    settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = world.inbox.port, 10
    world.wait(minutes=1)
    assert world.told("ann") == [("mail", "Your turn")]

"""Players, their phones and mailboxes, and a clock that tests move."""

from datetime import UTC, datetime, timedelta
from random import Random

from allauth.account.models import EmailAddress
from django.db.models import Min
from django.utils import timezone

from accounts.models import Device
from games import presence
from games import tasks as game_tasks
from games.models import Game, Heartbeat
from games.notifications import tasks
from games.notifications.models import Notification
from tests import factories

START = datetime(2027, 3, 8, 15, tzinfo=UTC)


class World:
    def __init__(self, traveller, service, inbox):
        self.traveller, self.service, self.inbox = traveller, service, inbox
        self.phones = {}  # By name.
        self.mail = []
        self.heard = []  # (when, who, channel, title)
        self._pushes_heard = {}
        self.rng = Random(0)

    def player(self, name, /, *, push=False, email=False, **fields):
        user = factories.member(name, **fields)
        if push:
            self.phones[name] = self.phone_for(user)
        if email:
            address = f"{name}@example.com"
            EmailAddress.objects.create(user=user, email=address, primary=True, verified=True)
        return user

    def phone_for(self, user):
        subscription = self.service.subscribe()
        Device.objects.create(user=user, **subscription.fields)
        return subscription

    def told(self, name):
        return [(channel, title) for _, who, channel, title in self.heard if who == name]

    def look(self, game, user):
        """The game is on the user's screen a moment from now."""
        self.traveller.shift(timedelta(seconds=1))
        table = factories.table_of(game)
        seat = table.seat_of(user.pk)
        presence.arrive(table, seat)
        presence.renew([seat.pk])

    def play_turn(self, game, user):
        self.look(game, user)
        table = factories.table_of(game)
        assert table.awaited.user_id == user.pk
        turn = table.game.turn
        while table.game.turn == turn:
            table = factories.step(game, self.rng)

    def wait(self, **duration):
        self.wait_until(timezone.now() + timedelta(**duration))

    def wait_until(self, end):
        """Let the server run. It sweeps whenever something falls due, and at the end."""
        self.sweep()
        while timezone.now() < end:
            pending = Notification.objects.filter(status=Notification.Status.PENDING)
            due = pending.aggregate(at=Min("due_at")), Game.objects.aggregate(at=Min("deadline"))
            soonest = min([end, *(each["at"] for each in due if each["at"])])
            self.traveller.move_to(max(soonest, timezone.now() + timedelta(seconds=1)))
            Heartbeat.objects.update(at=timezone.now())
            self.sweep()

    def outage(self, **duration):
        """The server is down, and in the race after its restart our sweep comes first."""
        self.sweep()
        self.traveller.shift(timedelta(**duration))
        tasks.sweep()
        self.sweep()

    def sweep(self):
        game_tasks.sweep()
        tasks.sweep()
        now = f"{timezone.now():%d %H:%M}"
        for name, phone in self.phones.items():
            news = phone.titles[self._pushes_heard.get(name, 0) :]
            self.heard += [(now, name, "push", title) for title in news]
            self._pushes_heard[name] = len(phone.messages)
        while not self.inbox.messages.empty():
            self.mail.append(mail := self.inbox.messages.get())
            title = mail["Subject"].partition(" (")[0]
            self.heard.append((now, mail["To"].partition("@")[0], "mail", title))

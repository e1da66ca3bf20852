"""Seeded walks through everything that can happen at a table, in any order."""

from random import Random

import pytest

from accounts import lifecycle
from games import tasks
from games.engine.cards import CARDS, SUSPECTS
from games.engine.evolve import replay
from games.engine.state import Phase
from games.models import Game, Proposal
from tests.factories import lobby_of, table_of
from tests.games.visitor import Visitor
from tests.support.player import aimless_move, forms_in

STEPS = 120
PLAIN = (
    "start",
    "skip",
    "resume",
    "undo",
    "take-back",
    "skip-to-end",
    "resign",
    "hand-to-bot",
    "leave",
)
RARE = ("resign", "hand-to-bot", "leave", "remove")


class Walk:
    def __init__(self, seed, clock):
        self.rng, self.clock = Random(seed), clock
        self.people = [*map(Visitor.guest, "ABCD"), *map(Visitor.member, "EF")]
        self.rng.shuffle(self.people)
        self.game = lobby_of(*(person.user for person in self.people[:4]))

    def send_any_form(self):
        """Well formed, but with no regard for who or when."""
        pick, table = self.rng.choice, table_of(self.game)
        seat = {"seat": pick([seat.pk for seat in table.seats] or [0])}
        name, pace = {"name": pick(["X", "Y", "White"])}, {"pace": pick([0, 0, 12, 24])}
        proposal = Proposal.objects.filter(game=self.game).first()
        forms = {form: {} for form in PLAIN}
        forms |= dict.fromkeys(("move-up", "remove", "ask-for-seat"), seat)
        forms |= dict.fromkeys(("join", "rename", "queue-up"), name)
        forms |= {
            "choose-suspect": {"suspect": pick(SUSPECTS)},
            "add-bot": {"level": "logician"},
            "options": pace | {"timer": pick([0, 60]), "notepad": "clerk", "rated": "on"},
            "pace": pace,
            "propose": {"kind": pick(["pause", "pause", "end"])},
            "vote": {"proposal": proposal.pk if proposal else 0, "answer": pick(["yes", "no"])},
            "answering": {"mode": pick(["ask", "auto"])},
            "rank": {"card": pick(CARDS)},
            "mark": {"cell": "plum.0", "symbol": "y"},
            "notes": {"text": "Hm"},
            "say": {"text": "Hm"},
        }
        form = pick(list(forms))
        if form not in RARE or self.rng.random() < 0.4:
            assert pick(self.people).post(self.game, form, **forms[form]).status < 500

    def change_an_account(self):
        one, other = self.rng.sample(self.people, 2)
        table = table_of(self.game)
        if one.user.is_guest and table.seat_of(one.user.pk) and self.rng.random() < 0.6:
            other.use(one.transfer_link(self.game))
            return
        if one.user.is_guest and not other.user.is_guest:
            lifecycle.merge(one.user, other.user)
        else:
            lifecycle.erase(one.user)
        self.people[self.people.index(one)] = Visitor.guest("")

    def let_time_pass(self):
        self.clock.wait(seconds=self.rng.choice([5, 20, 70, 200, 13 * 3600]))
        for person in self.rng.sample(self.people, 2):
            assert person.open(self.game, "updates").status == 200

    def holder_of(self, user_id):
        return next(person for person in self.people if person.user.pk == user_id)

    def get_on(self):
        """Whatever has happened, someone or something can make the next move."""
        table = table_of(self.game)
        game, seat = table.game, table.awaited
        if game.status == Game.Status.LOBBY:
            assert table.seat_of(game.host_id) or not table.people
        elif game.is_over:
            assert (game.deadline, game.paused, game.proposals.count()) == (None, False, 0)
        elif game.paused:
            assert game.deadline is None
        elif seat.bot:
            assert game.deadline
            tasks.move_bot(game.pk, table.state.version)
            assert table_of(game).state.version > table.state.version
        else:
            assert seat.position not in table.state.resigned
            assert game.phase == Phase.DISPROVE or seat.position not in table.state.ghosts
            assert game.deadline or (game.is_live and not game.timer)
            player = self.holder_of(seat.user_id)
            form, data = aimless_move(forms_in(player.open(game).html, "#actions"), self.rng)
            player.post(game, form.name, **data)
            assert table_of(game).state.version > table.state.version or table_of(game).game.paused


@pytest.mark.parametrize("seed", range(4))
def test_no_order_of_events_breaks_a_view_or_leaves_a_game_stuck(db, clock, monkeypatch, seed):
    walk = Walk(seed, clock)
    monkeypatch.setattr("games.play.chance", walk.rng)
    monkeypatch.setattr(tasks, "Random", lambda: walk.rng)
    happenings = [walk.send_any_form, walk.get_on, walk.let_time_pass, walk.change_an_account]
    for step in range(STEPS):
        walk.rng.choices(happenings, [24, 9, 3, 1])[0]()
        if step == STEPS // 5 and (host := table_of(walk.game).game.host_id):
            for form, data in (("add-bot", {"level": "logician"}), ("start", {})):
                walk.holder_of(host).post(walk.game, form, **data)
    walk.get_on()
    table = table_of(walk.game)
    assert replay(table.game.read_log()) == table.state

"""Every URL of the site, with a well-formed request and the status that each role gets."""

from collections.abc import Callable
from typing import NamedTuple

from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from games import devices, votes
from games.engine import commands
from games.models import Game, Heartbeat, Invitation, Proposal, Seat
from games.table import changing
from tests.engine.scene import SOLUTION
from tests.factories import accuse, act, lobby_of, table_of
from tests.games.scenes import known_game, seat_of, state_of, suggest
from tests.games.visitor import Visitor

ROLES = ("player", "opponent", "ghost", "spectator", "stranger", "staff")
PRIVATE_NOTE = "for-the-players-eyes-only"


class World:
    """The player is a guest, hosts, and is to move from the Lounge; the opponent is a member."""

    def __init__(self, clock):
        self.clock, self.token = clock, "x"
        self.player, self.ghost, self.spectator = map(Visitor.guest, ("Pat", "Gus", "Sam"))
        self.opponent, self.stranger = Visitor.member("olga"), Visitor()
        self.staff = Visitor.member("root", is_staff=True, is_superuser=True)
        self.game = known_game(self.ghost, self.player, self.opponent, notepad="inspector")
        Game.objects.update(host=self.player.user)
        accuse(self.game, right=False)
        self.player.do(self.game, "notes", text=PRIVATE_NOTE)

    def seat(self, role):
        return seat_of(self.game, getattr(self, role)).pk


def lobby(world):
    world.game = lobby_of(world.player.user, world.opponent.user, world.ghost.user)


def invited(world):
    lobby(world)
    Invitation.objects.create(
        game=world.game, user=world.spectator.user, sender_id=world.seat("player")
    )


def rolled(world):
    act(world.game, 1, commands.Roll())


def stayed(world):
    act(world.game, 1, commands.Stay())


def asking(world):
    suggest(world.game, "plum", "rope")


def over(world):
    accuse(world.game, right=True)


def marked(world):
    world.player.do(world.game, "mark", cell="plum.0", symbol="n")


def idle(world):
    world.clock.jump(minutes=3)


def paused(world):
    Game.objects.update(paused=True)


def proposed(world):
    with changing(pk=world.game.pk) as table:
        votes.propose(table, table.seats[1], "end")


def opponent_online(world):
    world.opponent.open(world.game)


def offered(world):
    world.token = devices.offer_transfer(seat_of(world.game, world.player))


def reissued(world):
    Seat.objects.filter(user=world.ghost.user).update(former_user=world.spectator.user)


def only_bots_left(world):
    for visitor in (world.player, world.opponent):
        visitor.do(world.game, "hand-to-bot")


def sweeping(world):
    Heartbeat.objects.create(at=timezone.now())


class Door(NamedTuple):
    name: str
    method: str
    statuses: tuple[int, ...]  # In the order of ROLES.
    data: dict  # A value may be a function of the world.
    given: Callable | None
    args: Callable | None

    def __str__(self):
        return "-".join(filter(None, (self.method, self.name, self.given and self.given.__name__)))

    def prepare(self, world):
        """The URL and the data."""
        if self.given:
            self.given(world)
        args = [world.game.code] if every_url()[self.name].startswith("g/") else []
        data = {k: value(world) if callable(value) else value for k, value in self.data.items()}
        return reverse(self.name, args=[*args, *(self.args(world) if self.args else ())]), data


def every_url(resolver=None, prefix="", namespace=""):
    """Patterns by name. One without a name is listed as its pattern."""
    found = {}
    for each in (resolver or get_resolver()).url_patterns:
        pattern = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            found |= every_url(each, pattern, f"{each.namespace}:" if each.namespace else namespace)
        else:
            found[namespace + each.name if each.name else pattern] = pattern
    return found


def get(name, statuses, given=None, args=None, /, **data):
    return Door(name, "GET", statuses, data, given, args)


def post(name, statuses, given=None, args=None, /, **data):
    return Door(name, "POST", statuses, data, given, args)


def current_version(world):
    return state_of(world.game).version


def a_destination(world):
    table = table_of(world.game)
    return next(iter(table.view(table.awaited).destinations))


def move(name, statuses, given=None, /, **data):
    return post(name, statuses, given, version=current_version, **data)


def everyone(status):
    return (status,) * len(ROLES)


def seats(player, opponent, ghost):
    return (player, opponent, ghost, 403, 403, 403)


def others(seated, unseated):
    return (seated,) * 3 + (unseated,) * 3


def staff_only(status=200):
    return (302, 302, 302, 302, 302, status)


SEATED, HOST, MOVER = seats(204, 204, 204), seats(204, 403, 403), seats(204, 409, 409)
ANY_USER = (200, 200, 200, 200, 302, 200)
MEMBERS = (302, 200, 302, 302, 302, 200)
NOT_MEMBERS = (200, 302, 200, 200, 200, 302)

DOORS = [
    # A game's pages
    get("game", everyone(200), tab="log"),
    get("game", everyone(200), lobby),
    get("table-screen", everyone(200)),
    get("updates", everyone(200), have="0", length=0, revision=0),
    get("whole-log", everyone(200)),
    get("why", seats(200, 200, 200), cell="knife.1"),
    get("review", everyone(403)),
    get("review-turn", everyone(403)),
    get("review", everyone(202), over, turn=1, eyes=0),
    # Moves
    move("roll", MOVER),
    move("passage", MOVER),
    move("stay", MOVER),
    move("move", MOVER, rolled, to=a_destination),
    move("suggest", MOVER, stayed, suspect="plum", weapon="rope", room="lounge"),
    move("show", seats(409, 204, 409), asking, card="rope"),
    move("accuse", MOVER, **SOLUTION._asdict()),
    move("end", MOVER, stayed),
    # The lobby
    post("join", everyone(204), lobby, name="Newcomer"),
    post("join", others(204, 409), name="Newcomer"),
    post("rename", SEATED, lobby, name="Renamed"),
    post("choose-suspect", SEATED, lobby, suspect="plum"),
    post("leave", seats(200, 200, 200), lobby),
    post("invite", SEATED, lobby, username="root"),
    post("decline", everyone(302), invited),
    post("add-bot", HOST, lobby, level="novice"),
    post("move-up", HOST, lobby, seat=lambda w: w.seat("opponent")),
    post("remove", HOST, lobby, seat=lambda w: w.seat("opponent")),
    post("options", HOST, lobby, pace=24, timer=0, notepad="paper"),
    post("start", HOST, lobby),
    post("queue-up", others(409, 204), name="Latecomer"),
    post("rematch", seats(200, 200, 200), over),
    # Around the play
    post("mark", SEATED, cell="plum.0", symbol="y"),
    post("undo", MOVER, marked),
    post("notes", SEATED, text="A note"),
    post("say", seats(204, 204, 409), text="Hello"),
    post("skip", seats(409, 204, 204), idle),
    post("resign", seats(204, 204, 409)),
    post("hand-to-bot", seats(204, 204, 409)),
    post("skip-to-end", seats(409, 409, 409)),
    post("skip-to-end", SEATED, only_bots_left),
    post("propose", SEATED, kind="pause"),
    post("pace", SEATED, pace=24),
    post(
        "vote",
        (204, 204, 409, 409, 409, 409),
        proposed,
        proposal=lambda w: Proposal.objects.get().pk,
        answer="yes",
    ),
    post("resume", SEATED, paused),
    post("answering", SEATED, mode="auto"),
    post("rank", MOVER, card="knife"),
    post("dismiss-hints", everyone(204)),
    # Devices
    post("offer-transfer", (200, 302, 200, 302, 302, 302)),
    get("transfer", everyone(200), offered, lambda w: [w.token]),
    post("transfer", everyone(302), None, lambda w: ["made-up"]),
    post("ask-for-seat", others(409, 204), opponent_online, seat=lambda w: w.seat("player")),
    post("take-back", (409, 409, 409, 204, 409, 409), reissued),
    # The rest of the site
    get("home", everyone(200)),
    get("rules", everyone(200), game="BCDFGH"),
    get("enter-code", everyone(302), code=lambda w: w.game.code),
    get("next-game", everyone(302)),
    post("play-now", everyone(302)),
    post("host", everyone(302)),
    post("host-slow", everyone(302)),
    get("healthz", everyone(200), sweeping),
    get("profile", everyone(200), against="bots", page=1),
    get("player", (200, 404, 404, 404, 404, 404), None, lambda w: [w.player.user.pk]),
    get("leaderboard", everyone(200), page=1),
    get("manifest", everyone(200)),
    get("service-worker", everyone(200)),
    get("offline", everyone(200)),
    get("push-device", everyone(200)),
    post("push-device", everyone(400), endpoint="x", p256dh="x", auth="x"),
    get("unsubscribe", everyone(404), None, lambda w: ["made-up"]),
    # Accounts
    get("preferences", ANY_USER),
    get("export_data", ANY_USER),
    get("delete_account", ANY_USER),
    get("account_signup", NOT_MEMBERS),
    get("account_login", NOT_MEMBERS),
    post("account_login", NOT_MEMBERS, login="olga", password="wrong"),
    get("account_logout", ANY_USER),
    get("account_inactive", everyone(200)),
    get("account_reauthenticate", MEMBERS),
    get("account_email", everyone(200)),
    get("account_confirm_email", everyone(200), None, lambda w: ["made-up"]),
    get("account_change_password", MEMBERS),
    get("account_set_password", everyone(302)),
    get("account_reset_password", everyone(200)),
    get("account_reset_password_done", everyone(200)),
    get("account_reset_password_from_key", everyone(200), None, lambda w: ["1", "made-up"]),
    # The admin
    get("admin:index", staff_only()),
    get("admin:login", (302, 403, 302, 302, 302, 302)),
    get("admin:logout", everyone(302)),
    get("admin:players_csv", staff_only()),
    get("admin:results_csv", staff_only()),
    get("admin:admin_logentry_changelist", staff_only(), p=1),
    get("admin:accounts_user_changelist", staff_only(), q="pat", kind="guests", o=1),
    get("admin:accounts_user_change", staff_only(), None, lambda w: [w.player.user.pk], page=1),
    post(
        "admin:accounts_user_deed",
        everyone(302),
        None,
        lambda w: [w.player.user.pk, "rename"],
        name="Renamed",
    ),
    get("admin:games_game_changelist", staff_only(), q="pat", pace__exact=0, p=1),
    get("admin:games_game_change", staff_only(), None, lambda w: [w.game.pk], page=1),
    post(
        "admin:games_game_deed",
        everyone(302),
        None,
        lambda w: [w.game.pk, "skip"],
        version=current_version,
    ),
]

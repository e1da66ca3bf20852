"""The lobby's regions."""

from functools import lru_cache
from typing import NamedTuple

import segno
from django.utils.safestring import SafeString, mark_safe

from games import lobby
from games.engine.cards import SUSPECTS
from games.engine.state import MAX_PLAYERS, MIN_PLAYERS
from games.models import Game, Seat
from games.notifications.reach import channels_of
from games.table import Table

from . import around
from .regions import Region, region
from .viewer import Viewer

NOTEPAD_LEVELS = (
    ("paper", "Paper", "Your own hand is marked. The rest is yours to do."),
    ("clerk", "Clerk", "Writes down what you saw. The thinking is yours."),
    ("inspector", "Inspector", "Marks all that can be proved, with odds and reasons."),
)


class Place(NamedTuple):
    id: int
    name: str
    suspect: str
    bot: str
    is_host: bool
    is_you: bool
    online: bool
    channels: str


@lru_cache(maxsize=256)
def qr_code(link: str) -> SafeString:
    drawing = segno.make_qr(link).svg_inline(omitsize=True, border=3, dark="#101815", light="#fff")
    return mark_safe(drawing.replace("<svg", '<svg role="img" aria-label="QR code"', 1))


def regions(table: Table, viewer: Viewer) -> list[Region]:
    game, seat = table.game, table.seat_of(viewer.user_id)
    hosting = viewer.is_user(game.host_id)
    channels = {} if game.is_live else channels_of(table.seats)
    places = tuple(
        Place(
            id=s.pk,
            name=s.name,
            suspect=s.suspect,
            bot=s.bot,
            is_host=s.user_id is not None and s.user_id == game.host_id,
            is_you=s is seat,
            online=s.online,
            channels=channels.get(s.pk, ""),
        )
        for s in table.seats
    )
    invitations = game.invitations.order_by("pk").values_list("user__username", "declined")
    taken = {s.suspect for s in table.seats if s.is_person and s is not seat}
    host = table.seat_of(game.host_id)
    shared = {"code": game.code, "seated": seat is not None, "hosting": hosting}
    return [
        around.ballots(table, viewer),
        region(
            "seats",
            "lobby/seats",
            **shared,
            places=places,
            full=len(places) == MAX_PLAYERS,
            levels=tuple(Seat.Bot.choices),
            slow=not game.is_live,
            invitations=tuple(invitations) if seat else (),
        ),
        region("nickname", "lobby/nickname", **shared, name=seat.name if seat else viewer.name),
        region(
            "casting",
            "lobby/casting",
            **shared,
            suspects=tuple((s, s in taken, seat and s == seat.suspect) for s in SUSPECTS),
            claimable=() if seat else around.claimable(table),
            may_sign_in=viewer.is_guest and not seat,
        ),
        region("reach", "lobby/reach", **shared, slow=not game.is_live),
        region(
            "options",
            "lobby/options",
            **shared,
            paces=tuple(Game.Pace.choices),
            timers=tuple(Game.Timer.choices),
            levels=NOTEPAD_LEVELS,
            **{name: getattr(game, name) for name in lobby.OPTIONS},
        ),
        region(
            "start",
            "lobby/start",
            **shared,
            host=host and host.name,
            ready=len(places) >= MIN_PLAYERS,
            players=len(places),
        ),
    ]

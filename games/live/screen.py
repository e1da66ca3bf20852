"""A whole screen for one viewer: the page's body, or the frame that brings a page up to date."""

from collections.abc import Collection, Iterable
from datetime import datetime
from functools import cached_property
from typing import NamedTuple, Self

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from games import notepad, presence
from games.engine.cards import KINDS
from games.engine.view import SeatView
from games.models import Game, Seat
from games.narration import Line, narrate_log
from games.table import Table

from . import actions, around, board, gathering, status
from .frames import Position, frame
from .pad import Pad
from .recap import recap
from .regions import Region, digest_of, fragment, squeeze, stamped
from .viewer import Viewer

LOG_SHOWN = 600  # Events; the rest is a link away.


class CatchUp(NamedTuple):
    html: str
    digests: dict[str, str]  # By region, once the page has applied it.


def public_regions(table: Table, view: SeatView) -> list[Region]:
    return [
        status.players(table, view),
        status.scene(table, view),
        status.clock(table),
    ]


def may_act(table: Table, seat: Seat | None) -> bool:
    return seat is not None and seat is table.awaited and not seat.bot and not table.game.paused


def pad_of(table: Table, seat: Seat, view: SeatView) -> Pad:
    return Pad(view, table.game.notepad, table.notepads[seat.pk].marks)


def log_html(lines: Iterable[Line]) -> SafeString:
    return mark_safe("".join(fragment("parts/line", line=line) for line in lines))


class Screen:
    def __init__(self, table: Table, viewer: Viewer, left_at: datetime | None = None) -> None:
        self.table, self.viewer, self.left_at = table, viewer, left_at
        self.seat = table.seat_of(viewer.user_id)
        self.in_lobby = table.game.status == Game.Status.LOBBY
        self.position = Position(table.game.revision, table.game.length, viewer.user_id)

    @classmethod
    def opened(cls, table: Table, viewer: Viewer, *, visible: bool) -> Self:
        """For a page that asks for its screen. If it is in view, its player has arrived."""
        left_at = None
        if visible and (seat := table.seat_of(viewer.user_id)):
            table, left_at = presence.arrive(table, seat)
        return cls(table, viewer, left_at)

    @cached_property
    def regions(self) -> dict[str, Region]:
        found = gathering.regions(self.table, self.viewer) if self.in_lobby else self._in_play()
        return {region.id: region for region in found}

    @cached_property
    def layout(self) -> str:
        """The digest of all that lies outside the regions: if it changes, the whole screen does."""
        who = () if self.in_lobby else (self.seat and self.seat.position, self.table.names)
        return digest_of(repr((self.table.game.code, self.viewer.table_screen, who)))

    def body(self, tab: str = "board") -> SafeString:
        game, link = self.table.game, self.viewer.link_to(self.table.game)
        context: dict[str, object] = {name: region.html for name, region in self.regions.items()}
        context |= {"code": game.code, "link": link, "table_screen": self.viewer.table_screen}
        if self.in_lobby:
            context["qr"] = gathering.qr_code(link)
        else:
            since = max(0, game.length - LOG_SHOWN)
            context |= {"tab": tab, "log": self._log(since), "log_is_cut": since > 0}
            context |= {"seat": self.seat, "recap": mark_safe(self._recap()), **self._pad_context()}
            context["pieces"] = board.pieces(self.table.view(None))
        template = "games/lobby.html" if self.in_lobby else "games/game.html"
        return stamped("screen", self.layout, squeeze(render_to_string(template, context))).html

    def catch_up(self, have: Collection[str], length: int) -> CatchUp:
        """For a page that shows the regions with the digests `have`, and `length` events."""
        digests = {name: region.digest for name, region in self.regions.items()}
        digests["screen"] = self.layout
        if self.layout not in have or not 0 <= self.position.length - length <= LOG_SHOWN:
            parts, log = [self.body()], ""
        else:
            parts = [region.html for region in self.regions.values() if region.digest not in have]
            parts.append(mark_safe(self._recap()))
            log = self._log(length) if length < self.position.length else ""
        return CatchUp(frame(self.position, parts, log, digests.values()), digests)

    def _in_play(self) -> list[Region]:
        table, seat, viewer = self.table, self.seat, self.viewer
        public = table.view(None)
        view = table.view(seat) if seat else public
        found = [
            *public_regions(table, public),
            *board.pieces(public),
            around.ballots(table, viewer),
            around.menu(table, seat, view, viewer),
            around.standing(table, seat, view, viewer),
            around.outcome(table, seat, view, viewer),
        ]
        acting = may_act(table, seat)
        if seat:
            pad = pad_of(table, seat, view)
            found += [*pad.rows(), pad.verdict(), around.notes(table, seat)]
            found += [actions.hand(table, view), *around.conversation(table, seat)]
        return [
            *found,
            board.choices(view if acting else public),
            actions.prompt(table, pad) if acting else actions.waiting(table, public),
        ]

    def _pad_context(self) -> dict[str, object]:
        if self.seat is None:
            return {}
        sizes = self.table.view(None).hand_sizes
        holders = [*((seat.name, seat.suspect) for seat in self.table.seats), ("Dummy", "dummy")]
        return {
            "holders": [(*holder, size) for holder, size in zip(holders, sizes, strict=False)],
            "level": self.table.game.notepad,
            "numbers": notepad.NUMBERS,
            "sections": [
                (kind, mark_safe("".join(self.regions[f"pad-{card}"].html for card in cards)))
                for kind, cards in KINDS.items()
            ],
        }

    def _log(self, since: int) -> SafeString:
        witness = self.seat.position if self.seat else None
        events = self.table.game.read_log(since)
        return log_html(narrate_log(events, self.table.names, witness, since))

    def _recap(self) -> str:
        return recap(self.table, self.seat, self.left_at) if self.seat and self.left_at else ""

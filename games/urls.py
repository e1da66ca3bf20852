from django.urls import include, path

from games import converters  # noqa: F401
from games.engine.commands import CHOICES
from games.models import Game
from games.views import business, devices, gathering, home, moves, pad, pages

# A form's name is its URL's name: see the `form` template tag.
_FORMS = {
    "join": gathering.join,
    "rename": gathering.rename,
    "choose-suspect": gathering.choose_suspect,
    "leave": gathering.leave,
    "invite": gathering.invite,
    "decline": home.decline,
    "add-bot": gathering.add_bot,
    "move-up": gathering.move_up,
    "remove": gathering.remove,
    "options": gathering.set_options,
    "start": gathering.start,
    "queue-up": gathering.queue_up,
    "rematch": gathering.play_again,
    "mark": pad.mark,
    "undo": pad.undo,
    "notes": pad.write_notes,
    "say": business.say,
    "skip": business.skip,
    "resign": business.resign,
    "hand-to-bot": business.hand_to_bot,
    "skip-to-end": business.skip_to_end,
    "propose": business.propose,
    "pace": business.change_pace,
    "vote": business.vote,
    "resume": business.resume,
    "answering": business.set_answering,
    "rank": business.rank_first,
    "offer-transfer": devices.offer_transfer,
    "ask-for-seat": devices.ask_for_seat,
    "take-back": devices.take_back,
    "dismiss-hints": home.dismiss_hints,
}

_IN_A_GAME = [
    *(path(f"{name}/", moves.make_move, {"action": name}, name=name) for name in CHOICES),
    path("", pages.game, name="game"),
    path("updates/", pages.updates, name="updates"),
    path("table/", pages.game, {"table_screen": True}, name="table-screen"),
    path("log/", pages.whole_log, name="whole-log"),
    path("why/", pad.why, name="why"),
    path("transfer/<slug:token>/", devices.transfer, name="transfer"),
    *(path(f"{name}/", view, name=name) for name, view in _FORMS.items()),
]

urlpatterns = [
    path("g/<code:code>/", include(_IN_A_GAME)),
    path("", home.home, name="home"),
    path("play-now/", home.play_now, name="play-now"),
    path("host/", home.host, name="host"),
    path("host/turn-by-turn/", home.host, {"pace": Game.Pace.DAY}, name="host-slow"),
    path("join/", home.enter_code, name="enter-code"),
    path("next/", home.next_game, name="next-game"),
    path("rules/", home.rules, name="rules"),
]

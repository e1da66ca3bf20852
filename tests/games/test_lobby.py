import pytest
from django.urls import reverse

from accounts.models import User
from games.live.gathering import qr_code
from games.models import Game, Invitation
from tests.factories import guest, lobby_of, table_of
from tests.games.scenes import fresh, names_at, seat_of, state_of
from tests.games.visitor import ACCEPTED, Visitor

DEFAULTS = {"pace": 0, "timer": 0, "notepad": "clerk"}


@pytest.fixture
def lobby(ann, bob):
    game = lobby_of(ann.user, bob.user)
    Game.objects.update(code="BCDFGH")
    return fresh(game)


def suspects_at(game):
    return [seat.suspect for seat in table_of(game).seats]


@pytest.mark.parametrize(
    "typed",
    [
        "bcdfgh",
        " BCD-fgh ",
        "b c d\u2013f g h",
        "\uff22\uff23\uff24\uff26\uff27\uff28",
        "http://192.168.1.9:8000/g/BCDFGH/",
        "Join me! https://example.org/g/bcdfgh/?tab=log",
    ],
)
def test_a_code_is_taken_as_people_type_or_paste_it(lobby, stranger, typed):
    assert stranger.client.get(reverse("enter-code"), {"code": typed}).url == "/g/BCDFGH/"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Type the game's code."),
        ("BCDFG", "this one has 5"),
        ("BCDFG0", "“0”"),
        ("https://example.org/", "does not lead to a game"),
        ("/g/\u0130\u0130\u0130\u0130\u0130\u0130/", "does not lead to a game"),
        ("ZZZZZZ", "No game has the code ZZZZZZ"),
    ],
)
def test_a_bad_code_is_kept_and_its_fault_named(lobby, stranger, typed, cause):
    page = stranger.get(reverse("enter-code"), code=typed)
    assert page.status == 400
    assert cause in page.text("#code-error")
    assert (page.tree.css_first("#code").attributes["value"] or "") == typed
    assert stranger.get(reverse("rules"), game=typed).status == 200


def test_a_code_also_opens_the_table_screen(lobby, stranger):
    response = stranger.client.get(reverse("enter-code"), {"code": "bcdfgh", "table": ""})
    assert response.url == "/g/BCDFGH/table/"


@pytest.mark.parametrize(
    "name", ["李小龍", "مريم", "देवी", "<b>x</b><!--csrf-->", '"><script>', "{{ 7 }} & {0} #", "🕵️‍♀️"]
)
def test_a_name_shows_as_typed_everywhere(ann, stranger, name):
    game = lobby_of(ann.user)
    stranger.do(game, "join", name=name)
    assert ann.open(game).texts("#seats bdi") == ["Ann", name]
    ann.do(game, "start")
    stranger.do(game, "resign")
    page = ann.open(game)
    assert page.texts("#players bdi")[1] == name
    assert page.log[-1] == f"{name} resigned and is now a ghost."
    assert ann.get(reverse("home")).text(".your-games span") == f"With {name}"


@pytest.mark.parametrize(
    ("name", "cause"),
    [(" ", "Type a name"), ("x" * 25, "24 characters"), ("ANN", "is called ANN"), ("a\nb", "line")],
)
def test_a_name_that_will_not_do_is_refused_with_the_cause(lobby, stranger, bob, name, cause):
    assert cause in stranger.refused(lobby, "join", name=name)
    assert cause in bob.refused(lobby, "rename", name=name)
    assert names_at(lobby) == ["Ann", "Bob"]


def test_looking_makes_no_guest_and_a_guests_name_follows_them(lobby, stranger):
    stranger.open(lobby)
    assert User.objects.count() == 2
    stranger.do(lobby, "join", name="Di")
    stranger.do(lobby, "rename", name="Diana")
    page = stranger.get(stranger.client.post(reverse("host")).url)
    assert page.texts("#seats bdi") == ["Diana"]


def test_a_bot_is_named_in_full_when_a_person_has_its_name(lobby, ann, bob):
    ann.do(lobby, "add-bot", level="master")
    bob.do(lobby, "rename", name="white")
    assert names_at(lobby) == ["Ann", "white", "Mrs. White"]


def test_suspects_set_the_order_and_only_a_bot_gives_one_up(lobby, ann, bob):
    ann.do(lobby, "add-bot", level="novice")
    assert "Ann is already" in bob.refused(lobby, "choose-suspect", suspect="scarlet")
    ann.do(lobby, "choose-suspect", suspect="white")
    assert names_at(lobby) == ["Scarlet", "Bob", "Ann"]
    assert suspects_at(lobby) == ["scarlet", "mustard", "white"]


def test_seats_that_the_host_arranges_stay_so_and_scarlet_still_starts(lobby, ann, bob, cy):
    ann.do(lobby, "move-up", seat=seat_of(lobby, bob).pk)
    assert "already first" in ann.refused(lobby, "move-up", seat=seat_of(lobby, bob).pk)
    cy.do(lobby, "join", name="Cy")
    bob.do(lobby, "choose-suspect", suspect="plum")
    ann.do(lobby, "start")
    assert names_at(lobby) == ["Bob", "Ann", "Cy"]
    assert (state_of(lobby).suspects, state_of(lobby).active) == (("plum", "scarlet", "white"), 1)


def test_a_person_takes_a_bots_place_but_a_seventh_can_only_watch(ann, bob, cy):
    game = lobby_of(ann.user, *(guest(f"P{n}") for n in range(4)), bots=["novice"])
    assert "full" in ann.refused(game, "add-bot", level="novice")
    bob.do(game, "join", name="Bob")
    assert "You can still watch" in cy.refused(game, "join", name="Cy")
    assert [seat.is_person for seat in table_of(game).seats] == [True] * 6


def test_the_host_removes_people_but_none_from_another_table(lobby, ann, bob, cy):
    elsewhere = seat_of(lobby_of(cy.user), cy)
    assert "no longer at the table" in ann.refused(lobby, "remove", seat=elsewhere.pk)
    ann.do(lobby, "remove", seat=seat_of(lobby, bob).pk)
    assert names_at(lobby) == ["Ann"]
    assert "at least two" in ann.refused(lobby, "start")


def test_when_the_host_leaves_someone_who_is_there_takes_over(lobby, ann, bob, cy, stranger):
    cy.submit(lobby, "join", name="Cy")
    ann.do(lobby, "leave")
    assert fresh(lobby).host == cy.user
    for visitor in (cy, bob):
        visitor.do(lobby, "leave")
    stranger.do(lobby, "join", name="Di")
    assert fresh(lobby).host == stranger.user


@pytest.mark.parametrize("ever_came", [True, False])
def test_a_host_who_is_away_for_minutes_is_replaced(lobby, ann, bob, clock, ever_came):
    if ever_came:
        ann.open(lobby)
    for minutes, host in ((2, ann), (2, bob)):
        clock.jump(minutes=minutes)
        bob.open(lobby)
        clock.wait(seconds=1)
        assert fresh(lobby).host == host.user


def test_options_reach_the_game_and_are_then_fixed(lobby, ann, bob):
    ann.do(lobby, "options", **DEFAULTS | {"timer": 60, "boxed_set": "on", "open_dummy": "on"})
    ann.do(lobby, "start")
    rules = state_of(lobby).rules
    assert (rules.keep_moving, rules.exact_roll, rules.blocking, rules.open_dummy) == (True,) * 4
    assert fresh(lobby).deadline is not None
    for form, data in {
        "options": DEFAULTS,
        "start": {},
        "leave": {},
        "rename": {"name": "Bobby"},
        "add-bot": {"level": "novice"},
        "choose-suspect": {"suspect": "plum"},
        "remove": {"seat": seat_of(lobby, bob).pk},
    }.items():
        assert ann.refused(lobby, form, **data) == "The game has already started."


@pytest.mark.parametrize(("members", "wish", "rated"), [(2, 1, True), (2, 0, False), (1, 1, False)])
def test_a_game_is_rated_if_the_host_wishes_and_two_members_play(ann, members, wish, rated):
    others = [Visitor.member(f"m{n}").user for n in range(members)]
    game = lobby_of(ann.user, *others, rated=bool(wish))
    ann.do(game, "start")
    assert fresh(game).rated is state_of(game).rules.rated is rated


def test_notes_sent_to_a_lobby_do_not_stop_it_from_starting(lobby, ann):
    assert "when the cards are dealt" in ann.refused(lobby, "notes", text="early")
    assert ann.post(lobby, "start") == ACCEPTED


def test_an_invitation_is_on_the_home_page_until_it_is_taken_up(lobby, bob):
    di = Visitor.member("Dieter")
    bob.do(lobby, "invite", username=" dIETER ")
    assert "already invited" in bob.refused(lobby, "invite", username="dieter")
    assert "Bob invites you" in di.get(reverse("home")).text("main")
    di.do(lobby, "join", name="Di")
    assert not Invitation.objects.exists()
    assert "already at the table" in bob.refused(lobby, "invite", username="dieter")


def test_a_declined_invitation_cannot_be_pressed_again(lobby, ann, stranger):
    di = Visitor.member("di")
    ann.do(lobby, "invite", username="di")
    assert "invites you" not in di.submit(lobby, "decline").text("main")
    assert "di has declined" in ann.open(lobby).text("#seats")
    assert "declined" not in stranger.open(lobby).text("#seats")
    assert ann.refused(lobby, "invite", username="di") == "di has declined."


def test_only_members_in_good_standing_can_be_invited(lobby, ann, cy):
    Visitor.member("barred", is_active=False)
    for username in ("nobody", "barred", cy.user.username):
        assert "Nobody has the username" in ann.refused(lobby, "invite", username=username)


@pytest.mark.parametrize(
    ("host", "public", "expected"),
    [
        ("localhost:8000", "", "http://192.0.2.7:8000"),
        ("[::1]:8000", "", "http://192.0.2.7:8000"),
        ("study.local:8000", "", "http://study.local:8000"),
        ("localhost:8000", "https://clue.example", "https://clue.example"),
    ],
)
def test_the_invitation_holds_an_address_that_phones_can_reach(
    lobby, ann, settings, host, public, expected
):
    settings.CLUE_LAN_URL, settings.CLUE_PUBLIC_URL = "http://192.0.2.7:8000", public
    html = ann.client.get(lobby.get_absolute_url(), headers={"Host": host}).text
    assert f'id="link">{expected}/g/BCDFGH/<' in html
    assert qr_code(f"{expected}/g/BCDFGH/") in html


def test_a_name_borrowed_from_a_suspect_never_doubles_a_typed_one(stranger):
    host = Visitor.guest("")
    game = lobby_of(host.user)
    stranger.do(game, "join", name="Plum")
    host.do(game, "choose-suspect", suspect="plum")
    assert names_at(game) == ["Plum", "Professor Plum"]


def test_someone_who_is_really_called_scarlet_stays_so_as_another_suspect(db):
    scarlet = Visitor.guest("Scarlet")
    game = lobby_of(scarlet.user)
    scarlet.do(game, "choose-suspect", suspect="green")
    assert names_at(game) == ["Scarlet"]


def test_an_invitation_outlasts_its_senders_seat(ann, bob):
    mia, game = Visitor.member("mia"), lobby_of(ann.user, bob.user)
    bob.do(game, "invite", username="mia")
    bob.do(game, "leave")
    assert "A friend invites you" in mia.get("/").text("main")

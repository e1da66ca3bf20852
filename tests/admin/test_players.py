import pytest
from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry

from accounts import lifecycle
from accounts.models import Device, User
from games.models import Game
from games.stats.models import Result
from tests.admin.conftest import signed_in
from tests.admin.pages import LOG, PLAYERS, do, texts, url_of
from tests.factories import game_of, guest, member, table_of
from tests.stats.season import played


def listed(client, **query):
    return set(texts(client.get(PLAYERS, query), "#result_list tbody th bdi"))


@pytest.mark.parametrize(
    ("typed", "found"),
    [(" ÉMI ", {"Émile"}), ("ЖЕНЯ", {"Женя"}), ("@Example.org", {"Émile"}), (".*(", set())],
)
def test_players_are_found_in_any_letter_case(moderator, typed, found):
    member("Émile", email="e@example.org")
    guest("Женя")
    assert listed(moderator, q=typed) == found


def test_guests_are_filtered_from_members(moderator, ann):
    guest("Gus")
    assert listed(moderator, kind="guests") == {"Gus"}
    assert listed(moderator, kind="members") == {"ann", "mod"}


def test_a_players_page_has_their_stats_games_and_devices(moderator, ann, bob):
    game = played(ann, bob, winner=0)
    Device.objects.create(user=ann, endpoint="https://push.invalid/1", label="Firefox on Android")
    (page,) = texts(moderator.get(url_of(ann)), "main")
    for fact in (game.code, "Firefox on Android", "1,605"):
        assert fact in page


def test_renaming_reaches_every_seat_and_is_recorded(moderator, ann, bob):
    game = game_of(ann, bob)
    assert do(moderator, ann, "rename", name=" Añil ").startswith("Renamed")
    assert table_of(game).names == ("Añil", "bob")
    entry = LogEntry.objects.get()
    assert (entry.user, entry.object_id) == (moderator.user, str(ann.pk))
    assert "Renamed" in texts(moderator.get(LOG), "#result_list")[0]


@pytest.mark.parametrize(
    ("deed", "fields", "why"),
    [
        ("rename", {"name": "  "}, "Type a name"),
        ("rename", {"name": "x" * 25}, "24 characters"),
        ("username", {"username": "BOB"}, "taken"),
        ("username", {"username": "a b"}, "spaces"),
        ("username", {"username": "a\0b"}, "Null"),
        ("username", {}, "required"),
    ],
)
def test_a_bad_name_is_refused_with_its_reason(moderator, ann, bob, deed, fields, why):
    assert why in do(moderator, ann, deed, **fields)
    ann.refresh_from_db()
    assert (ann.name, ann.username, LogEntry.objects.count()) == ("", "ann", 0)


def test_a_username_can_be_changed(moderator, ann):
    do(moderator, ann, "username", username="Anna")
    assert User.objects.find_member("ANNA") == ann


def test_suspension_ends_sign_ins_for_good(moderator, ann):
    phone = signed_in(ann)
    assert phone.get("/accounts/").status_code == 200
    do(moderator, ann, "suspend")
    assert listed(moderator, kind="suspended") == {"ann"}
    do(moderator, ann, "reinstate")
    assert listed(moderator, kind="suspended") == set()
    assert phone.get("/accounts/").status_code == 302


def test_a_reset_goes_only_to_a_confirmed_address(
    moderator, ann, settings, django_capture_on_commit_callbacks
):
    settings.CLUE_MAIL_ENABLED = True
    address = EmailAddress.objects.create(user=ann, email="ann@example.org", primary=True)
    assert do(moderator, ann, "reset").startswith("Nothing was sent")
    address.set_verified()
    with django_capture_on_commit_callbacks() as mails:
        assert do(moderator, ann, "reset").startswith("Password reset sent")
    assert len(mails) == 1


def test_anonymising_leaves_other_peoples_games_and_no_name(moderator, bob):
    leaver = member("Zebedee")
    over, running = played(leaver, bob, winner=1), game_of(bob, leaver, guest("Gus"))
    do(moderator, leaver, "rename", name="Zebedee II")
    assert do(moderator, leaver, "anonymise").startswith("Anonymised")
    assert table_of(over).names == ("Former player", "bob")
    assert table_of(running).game.status == Game.Status.PLAYING
    assert Result.objects.get(seat__user=bob).won
    for url in (LOG, PLAYERS, url_of(over), "/admin/results.csv"):
        assert b"Zebedee" not in moderator.get(url).getvalue()


def test_deleting_a_user_by_any_means_takes_no_game_along(ann, bob):
    game = played(ann, bob, winner=0)
    ann.delete()
    assert (game.seats.count(), game.results.count()) == (2, 2)
    assert len(game.read_log()) == game.length


@pytest.mark.parametrize("deed", ["suspend", "anonymise"])
def test_an_administrator_cannot_lock_themselves_out(boss, deed):
    assert "your own account" in do(boss, boss.user, deed)


def test_the_record_outlives_a_moderators_account(moderator, boss, ann):
    do(moderator, ann, "suspend")
    lifecycle.erase(moderator.user)
    assert "former:staff" in texts(boss.get(LOG), "#result_list")[0]


def test_an_administrator_appoints_and_dismisses_moderators(boss, ann, bob):
    phone = signed_in(ann)
    do(boss, ann, "appoint")
    assert do(phone, bob, "suspend").startswith("Suspended")
    do(boss, ann, "dismiss")
    assert phone.get(PLAYERS).status_code == 302
    assert "Only a member" in do(boss, guest("Gus"), "appoint")

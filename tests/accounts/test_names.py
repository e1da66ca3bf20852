import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError

from accounts.models import User
from accounts.names import NameField


@pytest.mark.parametrize(
    "name",
    ["Zoë", "李雷", "مریم\u200cجان", "प्रिया", "👨‍👩‍👧", "<b>Ann</b>", "=1+1", "A  B", "x" * 24],
)
def test_a_name_is_kept_as_typed_but_for_its_outer_spaces(name):
    assert NameField().clean(f" {name}\u3000") == name


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("   ", "Type a name"),
        ("x" * 25, "24 characters at most; this one has 25"),
        ("A\nB", "control characters"),
        ("A\0B", "control characters"),
        ("A\u2028B", "control characters"),
        ("Ann\u202e", "direction"),
        ("\u2067Ann", "direction"),
        ("\u200b\u200d", "visible"),
        ("\u3164", "visible"),
        ("\u2800\ufe0f", "visible"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(name, cause):
    with pytest.raises(ValidationError, match=cause):
        NameField().clean(name)


@pytest.mark.parametrize(
    ("username", "typed"),
    [
        ("Élodie", " éLODIE "),
        ("Élodie", "E\u0301lodie"),
        ("Дарья", "ДАРЬЯ"),
        ("Οδυσσέας", "ΟΔΥΣΣΈΑΣ"),
        ("Strauß", "STRAUSS"),
        ("İpek", "ipek"),
        ("ann", "ＡＮＮ"),
        ("ann", "an\u200dn"),
    ],
)
def test_all_spellings_of_a_username_are_one_name(db, username, typed):
    user = User.objects.create(username=username)
    assert User.objects.find_member(typed) == user
    with pytest.raises(ValidationError, match="taken"):
        User(username=typed).clean()
    with pytest.raises(IntegrityError):
        User.objects.bulk_create([User(username=typed)])


def test_a_renamed_member_is_found_by_the_new_name_only(member):
    member.username = "Margot"
    member.save(update_fields=["username"])
    assert User.objects.find_member("MARGOT") == member
    assert User.objects.find_member("Élodie") is None


@pytest.mark.parametrize("typed", ["guest", "barred", "nobody", "", "a\0b"])
def test_only_members_in_good_standing_are_found(db, typed):
    User.objects.create(username="guest", is_guest=True)
    User.objects.create(username="barred", is_active=False)
    assert User.objects.find_member(typed) is None

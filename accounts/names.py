"""What people may call themselves."""

import re
import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

MAX_NAME_LENGTH = 24

# Embeddings, overrides and isolates reorder the text that follows a name.
DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Unicode files these under letters and symbols, but they draw nothing.
BLANK_GLYPHS = frozenset("\u115f\u1160\u2800\u3164\uffa0")
# Joiners and variation selectors: some scripts need them, but they make no new name.
UNSEEN = re.compile("[\u034f\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]")
USERNAME_PUNCTUATION = frozenset("._-\u200c\u200d")


def fold(text: str) -> str:
    """The form in which two spellings of a name are equal, whatever their case or width."""
    folded = unicodedata.normalize("NFKC", UNSEEN.sub("", text)).strip().casefold()
    # Turkish pairs its dotted and dotless i differently, so all four must meet.
    return unicodedata.normalize("NFKC", folded.replace("i\u0307", "i").replace("ı", "i"))


def is_visible(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] not in "MZ" and category != "Cf" and character not in BLANK_GLYPHS


def validate_name(name: str) -> None:
    if any(unicodedata.category(character) in {"Cc", "Cs", "Zl", "Zp"} for character in name):
        raise ValidationError(
            "A name cannot hold control characters, such as a tab or a line break.", "control"
        )
    if not DIRECTION_CONTROLS.isdisjoint(name):
        raise ValidationError(
            "A name cannot hold characters that override the direction of text.", "direction"
        )
    if not any(map(is_visible, name)):
        raise ValidationError("A name needs at least one visible character.", "invisible")


def validate_username(username: str) -> None:
    """Django's own rule refuses the vowel signs of Hindi, Thai and many other scripts."""
    validate_name(username)
    for character in username:
        if character.isspace():
            raise ValidationError("A username cannot hold spaces. Try a dash instead.", "space")
        is_writing = unicodedata.category(character)[0] in "LMN" and character not in BLANK_GLYPHS
        if not is_writing and character not in USERNAME_PUNCTUATION:
            raise ValidationError(
                "A username cannot hold “%(character)s”. Use letters, digits, dots and dashes.",
                "character",
                {"character": character},
            )


class NameField(forms.CharField):
    """A nickname in any script, kept as typed but for its outer spaces."""

    default_validators = [validate_name]
    default_error_messages = {
        "required": "Type a name.",
        "max_length": "A name has %(limit_value)d characters at most; this one has %(show_value)d.",
    }

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"max_length": MAX_NAME_LENGTH, **kwargs})

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {**super().widget_attrs(widget), "autocomplete": "nickname", "dir": "auto"}

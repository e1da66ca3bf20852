"""Playing through plain HTML, as a browser without JavaScript does."""

from random import Random
from typing import NamedTuple
from urllib.parse import urljoin

import requests
from selectolax.lexbor import LexborHTMLParser

from games.engine.cards import KINDS


class Form(NamedTuple):
    name: str
    action: str
    fields: dict  # Hidden and preset values.
    choices: dict  # The values on offer, by field name.


def forms_in(html, within="body"):
    forms = []
    for node in LexborHTMLParser(html).css(f"{within} form[method=post]"):
        fields, choices = {}, {}
        for control in node.css("input[name], button[name], select[name]"):
            attributes = control.attributes
            name, value = attributes["name"], attributes.get("value") or ""
            if control.tag == "select":
                choices[name] = [option.attributes["value"] for option in control.css("option")]
                if selected := control.css_first("option[selected]"):
                    fields[name] = selected.attributes["value"]
            elif control.tag == "button" or attributes.get("type") in ("radio", "checkbox"):
                choices.setdefault(name, []).append(value or "on")
                if "checked" in attributes:
                    fields[name] = value or "on"
            else:
                fields[name] = value
        forms.append(
            Form(node.attributes.get("name"), node.attributes.get("action") or "", fields, choices)
        )
    return forms


def aimless_move(forms, rng):
    """A form from `#actions` and its data: never an accusation, and a room when one is in reach."""
    by_name = {form.name: form for form in reversed(forms)}
    names = [name for name in ("show", "suggest", "move", "end") if name in by_name][:1]
    names = names or [name for name in ("roll", "passage", "stay") if name in by_name]
    if not names:
        return None
    form = by_name[rng.choice(names)]
    picks = {
        name: values[0] if name == "to" else rng.choice(values)
        for name, values in form.choices.items()
    }
    return form, form.fields | picks


class Player:
    """One person's cookies and current page, on a real server at `url`."""

    def __init__(self, url, seed=0):
        self.session = requests.Session()
        self.session.trust_env = False
        self.rng = Random(seed)
        self.url = url
        self.open("/")

    def _show(self, response):
        response.raise_for_status()
        self.url, self.html = response.url, response.text
        return self

    def open(self, url=""):
        """Go to `url`, or reload."""
        return self._show(self.session.get(urljoin(self.url, url), timeout=30))

    def post(self, form, data):
        return self._show(self.session.post(urljoin(self.url, form.action), data, timeout=30))

    def submit(self, name, /, **values):
        form = next(form for form in forms_in(self.html) if form.name == name)
        return self.post(form, form.fields | values)

    def text(self, selector):
        node = LexborHTMLParser(self.html).css_first(selector)
        return node and node.text(separator=" ", strip=True)

    @property
    def code(self):
        return self.url.split("/g/")[1][:6]

    @property
    def actions(self):
        return forms_in(self.html, "#actions")

    @property
    def log(self):
        return [line.text() for line in LexborHTMLParser(self.html).css("#log li")]

    @property
    def is_over(self):
        return self.text("#result") is not None

    def move(self):
        """Make one aimless move, if the page offers any."""
        if move := aimless_move(self.actions, self.rng):
            self.post(*move)
        return move is not None

    def accuse_at_random(self):
        return self.submit(
            "accuse", **{kind: self.rng.choice(cards) for kind, cards in KINDS.items()}
        )

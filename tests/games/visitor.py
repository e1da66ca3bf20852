"""One browser, on Django's test client."""

from typing import NamedTuple
from urllib.parse import urlsplit

from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from tests.factories import guest, member, table_of
from tests.support.player import forms_in


class Page:
    def __init__(self, response):
        self.response, self.status, self.html = response, response.status_code, response.text
        self.tree = LexborHTMLParser(self.html)

    def text(self, selector):
        node = self.tree.css_first(selector)
        return node and " ".join(node.text(separator=" ").split())

    def texts(self, selector):
        return [" ".join(node.text().split()) for node in self.tree.css(selector)]

    def forms(self, within="body"):
        return {form.name: form for form in forms_in(self.html, within)}

    @property
    def actions(self):
        return self.forms("#actions")

    @property
    def log(self):
        return self.texts("#log li")

    @property
    def hand(self):
        return self.texts("#hand > ul:first-child b")


class Answer(NamedTuple):
    status: int
    refusal: str | None


ACCEPTED = Answer(204, None)


class Visitor:
    def __init__(self, user=None, address="127.0.0.1"):
        self.client = Client(REMOTE_ADDR=address)
        self._user = user
        if user:
            self.client.force_login(user)

    @classmethod
    def guest(cls, name):
        return cls(guest(name))

    @classmethod
    def member(cls, username, **fields):
        return cls(member(username, **fields))

    @property
    def user(self):
        """A visitor who came with no cookie becomes a guest at their first form."""
        return self._user or get_user(self.client)

    def get(self, url, **query):
        return Page(self.client.get(url, query, follow=True))

    def open(self, game, page="game", /, **query):
        return self.get(reverse(page, args=[game.code]), **query)

    def send(self, game, form, /, query="", **data):
        """Send a form as the page's script does."""
        url = reverse(form, args=[game.code]) + query
        return Page(self.client.post(url, data, headers={"HX-Request": "true"}))

    def post(self, game, form, /, **data):
        page = self.send(game, form, **data)
        return Answer(page.status, page.text("#refusal"))

    def do(self, game, form, /, **data):
        answer = self.post(game, form, **data)
        assert answer.status in (200, 204), answer

    def refused(self, game, form, /, **data):
        """The sentence that says why not."""
        answer = self.post(game, form, **data)
        assert answer.status in (403, 409), answer
        return answer.refusal

    def move(self, game, action, /, **data):
        return self.post(game, action, version=table_of(game).state.version, **data)

    def submit(self, game, form, /, **data):
        """Send a form as a browser without JavaScript does, and go where that leads."""
        return Page(self.client.post(reverse(form, args=[game.code]), data, follow=True))

    def vote(self, game, word="yes"):
        """Through the ballot on their own page."""
        ballot = self.open(game).forms()["vote"]
        assert word in ballot.choices["answer"]
        self.do(game, "vote", **ballot.fields, answer=word)

    def transfer_link(self, game):
        field = self.submit(game, "offer-transfer").tree.css_first("#transfer-link")
        return urlsplit(field.attributes["value"]).path

    def use(self, link):
        return Page(self.client.post(link, follow=True))

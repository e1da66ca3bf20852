from selectolax.lexbor import LexborHTMLParser

from games.models import Game

PLAYERS, GAMES, LOG = "/admin/accounts/user/", "/admin/games/game/", "/admin/admin/logentry/"


def url_of(subject):
    return f"{GAMES if isinstance(subject, Game) else PLAYERS}{subject.pk}/"


def texts(response, selector):
    assert response.status_code == 200
    nodes = LexborHTMLParser(response.content).css(selector)
    return [" ".join(node.text(separator=" ").split()) for node in nodes]


def do(client, subject, deed, **fields):
    """Do a deed, and return what the next page says about it."""
    response = client.post(f"{url_of(subject)}{deed}/", fields, follow=True)
    assert response.status_code == 200
    return " ".join(map(str, response.context["messages"]))

"""A notice by e-mail, with its one-click way out."""

from django.core.mail import EmailMessage
from django.core.signing import BadSignature, Signer
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.links import absolute_url
from accounts.models import User
from accounts.sending import Outcome, send_mail
from games.models import Game
from games.notifications.messages import Message

_SALT = "notifications.unsubscribe"


def send(user: User, address: str, game: Game, message: Message) -> Outcome:
    token = Signer(salt=_SALT).sign(str(user.pk))
    unsubscribe = absolute_url(reverse("unsubscribe", args=[token]))
    context = {"message": message, "link": absolute_url(message.path), "unsubscribe": unsubscribe}
    mail = EmailMessage(
        subject=f"{message.title} (Clue game {game.code})",
        body=render_to_string("notifications/mail.txt", context),
        to=[address],
        headers={
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        },
    )
    return send_mail(mail)


def recipient_of(token: str) -> User | None:
    """Whom an unsubscribe link was mailed to."""
    try:
        return User.objects.filter(pk=Signer(salt=_SALT).unsign(token)).first()
    except BadSignature:
        return None

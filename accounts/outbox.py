"""Account mail waits in the database until the mail server has it, or its link has expired."""

import logging
from datetime import timedelta

from celery import current_app
from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.utils import timezone

from accounts import sending
from accounts.models import UnsentMail, User

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=3)  # If a worker dies with a mail, another has it after this.
FIRST_WAIT = timedelta(seconds=30)
LONGEST_WAIT = timedelta(hours=1)


def post(user: User, address: str, subject: str, body: str) -> None:
    # Both kinds of link last as long.
    expires = timezone.now() + timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    mail = UnsentMail.objects.create(
        user=user, address=address, subject=subject, body=body, expires=expires
    )

    def hand_to_worker() -> None:
        current_app.send_task("accounts.tasks.send_mail", [mail.pk])

    transaction.on_commit(hand_to_worker, robust=True)  # If the broker is down, the sweep finds it.


def deliver(mail_id: int) -> None:
    now, row = timezone.now(), UnsentMail.objects.filter(pk=mail_id)
    # Of any number of workers, one gets past this.
    claimed = row.filter(due_at__lte=now, expires__gt=now).update(due_at=now + LEASE)
    if not (claimed and (mail := row.first())):
        return
    outcome = sending.send_mail(EmailMessage(mail.subject, mail.body, to=[mail.address]))
    if outcome.error:
        logger.warning("Account mail %s was not sent: %s", mail_id, outcome.error)
    if outcome.retry_after is None:
        row.delete()
    else:
        wait = min(max(2 * mail.wait, FIRST_WAIT), LONGEST_WAIT)
        row.update(wait=wait, due_at=timezone.now() + wait)

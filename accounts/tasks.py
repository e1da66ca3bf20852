from celery import shared_task
from django.contrib.sessions.models import Session
from django.core import mail
from django.utils import timezone

from accounts.models import Counter


# smtplib's errors and a timeout are all OSErrors. The tries span about a quarter of an hour.
@shared_task(autoretry_for=(OSError,), retry_backoff=30, retry_jitter=False, max_retries=5)
def send_mail(subject: str, body: str, recipient: str) -> None:
    mail.send_mail(subject, body, from_email=None, recipient_list=[recipient])


@shared_task
def housekeep() -> None:
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    Counter.objects.filter(expires__lt=now).delete()

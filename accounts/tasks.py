from celery import shared_task
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import outbox
from accounts.models import CacheEntry, Counter, UnsentMail

STALE_AFTER = 15  # Seconds. The next sweep queues it again, so a slow lane cannot pile up.


@shared_task
def send_mail(mail_id: int) -> None:
    outbox.deliver(mail_id)


@shared_task
def sweep() -> None:
    now = timezone.now()
    UnsentMail.objects.filter(expires__lte=now).delete()
    due = UnsentMail.objects.filter(due_at__lte=now).order_by("due_at")
    for mail_id in list(due.values_list("pk", flat=True)):
        send_mail.apply_async((mail_id,), expires=STALE_AFTER)


@shared_task
def housekeep() -> None:
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    Counter.objects.filter(expires__lt=now).delete()
    CacheEntry.objects.filter(expires__lt=now).delete()

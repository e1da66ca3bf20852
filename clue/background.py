"""How Celery runs tasks."""

import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from typing import Any

from celery import Task
from celery.concurrency.base import apply_target
from celery.concurrency.thread import TaskPool
from celery.exceptions import Ignore
from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown
from django.utils import timezone

logger = logging.getLogger(__name__)

SLOW_THREADS = 4


class TwoLanePool(TaskPool):
    """Gives the `slow` queue threads of its own, so that a hung mail server delays no bot."""

    executor: ThreadPoolExecutor

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.slow = ThreadPoolExecutor(SLOW_THREADS, thread_name_prefix="slow")

    def on_apply(
        self,
        target: Any,
        args: Any = None,
        kwargs: Any = None,
        callback: Any = None,
        accept_callback: Any = None,
        **options: Any,
    ) -> None:
        _name, _id, request, *_ = args
        lane = self.slow if request["delivery_info"]["routing_key"] == "slow" else self.executor
        lane.submit(apply_target, target, args, kwargs, callback, accept_callback)

    def on_stop(self) -> None:
        self.slow.shutdown(wait=False, cancel_futures=True)
        super().on_stop()


class PromptConsumer(Consumer):
    """Looks for a lost broker every 2 s. Celery's own pauses grow to half a minute."""

    def ensure_connected(self, conn: Any) -> Any:
        def report(error: Exception, pause: float) -> None:
            logger.error("Cannot reach the broker: %s", error)

        return conn.ensure_connection(report, interval_step=0, callback=maybe_shutdown)


class PerishableTask(Task):  # type: ignore[type-arg]
    """Celery checks `expires` when a task arrives, but not after its wait for a free thread."""

    def before_start(self, task_id: str, args: Any, kwargs: Any) -> None:
        expires = self.request.expires
        if expires and datetime.fromisoformat(str(expires)) < timezone.now():
            raise Ignore

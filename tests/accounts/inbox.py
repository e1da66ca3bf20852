import email
import email.policy
import re
from queue import Queue

from aiosmtpd.controller import Controller

from tests.support.process import free_port


class Inbox:
    """A real SMTP server on loopback, which turns away the first `refusals` messages."""

    def __init__(self):
        self.port = free_port()
        self.server = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=60)
        self.messages = Queue()
        self.refusals = 0

    async def handle_DATA(self, server, session, envelope):
        if self.refusals:
            self.refusals -= 1
            return "451 Try later"
        self.messages.put(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def next_link(self, to):
        message = self.messages.get(timeout=20)
        assert message["To"] == to
        (link,) = re.findall(r"https?://\S+", message.get_content())
        return link

"""A mail server on loopback that keeps what a throwaway wiki sends it."""

import asyncio
import email
import email.policy
import threading
from collections.abc import Callable
from email.message import EmailMessage
from typing import Self

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import SMTP, Envelope, Session

from demo.server import HOST, free_port


class MailSink:
    """`with MailSink() as sink: wiki.configure(sink.settings)`. It keeps its port and its mail across a `stop`."""

    def __init__(self) -> None:
        self.port = free_port()
        self.taken: list[EmailMessage] = []
        self.refused: list[EmailMessage] = []
        self.refusing = False
        """While set, the server reads each mail and then answers that it should be tried again later."""
        self.delay = 0.0
        """Seconds between reading a mail and answering."""
        self.reached = threading.Event()
        """Set once a mail has been read, before the delay."""
        self.on_mail: Callable[[], None] | None = None
        """Called at the same moment."""
        self._controller: Controller | None = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def settings(self) -> str:
        """PHP that sends a wiki's mail here."""
        return (
            "$wgEnableEmail = $wgEmailAuthentication = true;\n"
            "$wgPasswordSender = $wgNoReplyAddress = 'wiki@example.org';\n"
            f"$wgSMTP = [ 'host' => '{HOST}', 'port' => {self.port}, 'IDHost' => 'example.org', 'auth' => false ];"
        )

    def start(self) -> None:
        if not self._controller:
            self._controller = Controller(self, hostname=HOST, port=self.port, server_hostname="localhost")
            self._controller.start()

    def stop(self) -> None:
        if self._controller:
            self._controller.stop()
            self._controller = None

    def to(self, address: str) -> list[EmailMessage]:
        return [mail for mail in self.taken if mail["To"].addresses[0].addr_spec == address]

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:  # noqa: N802
        """aiosmtpd calls this by name."""
        mail = email.message_from_bytes(envelope.original_content or b"", policy=email.policy.default)
        self.reached.set()
        if self.on_mail:
            self.on_mail()
        await asyncio.sleep(self.delay)
        if self.refusing:
            self.refused.append(mail)
            return "451 Try again later"
        self.taken.append(mail)
        return "250 OK"


def body(mail: EmailMessage, kind: str = "plain") -> str:
    """The mail's `plain` or `html` part, or "" if it has none."""
    part = mail.get_body((kind,))
    return str(part.get_content()).replace("\r\n", "\n") if part else ""

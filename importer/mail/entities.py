"""Parses a message into its MIME parts, within limits that keep the library's parser quick."""

from email import message_from_bytes
from email.message import Message
from email.policy import Policy, compat32
from itertools import count
from typing import Any

from footpath.importer.mail.sources import BrokenMessageError

MAX_HEADER_BYTES = 100_000
MAX_PARTS, MAX_DEPTH = 1000, 40
MAX_LINES = 500_000
"""Each is compared with the boundary of every part round it. 25 MB of Base64 has 350,000."""
_LONGEST_CONTENT_FIELD = 2000


class _Entity(Message):
    def __init__(self, policy: "Policy[Any]" = compat32) -> None:
        super().__init__(policy)
        self._depth, self._parts = 0, count(1)

    def set_raw(self, name: str, value: str) -> None:
        """The library splits parameters in quadratic time."""
        super().set_raw(name, value[:_LONGEST_CONTENT_FIELD] if name.lower().startswith("content-") else value)

    def attach(self, payload: Any) -> None:
        """The parser calls this as each part begins."""
        payload._depth, payload._parts = self._depth + 1, self._parts
        if payload._depth > MAX_DEPTH:
            raise BrokenMessageError(f"the message's parts are nested more than {MAX_DEPTH} deep")
        if next(self._parts) > MAX_PARTS:
            raise BrokenMessageError(f"the message has more than {MAX_PARTS:,} parts")
        super().attach(payload)


def read_entity(data: bytes) -> Message:
    head, _, body = data.partition(b"\n\n")
    if len(head) > MAX_HEADER_BYTES:
        raise BrokenMessageError(f"the message's header is longer than {MAX_HEADER_BYTES // 1000} kB")
    if body.count(b"\n") + body.count(b"\r") > MAX_LINES:
        raise BrokenMessageError(f"the message has more than {MAX_LINES:,} lines")
    # The library's parser works line by line, which a body of one part does not need.
    entity = message_from_bytes(head + b"\n", _Entity)
    if entity.get_content_maintype() in ("multipart", "message") or entity.get_payload():
        return message_from_bytes(data, _Entity)
    entity.set_payload(body.decode("ascii", "surrogateescape"))
    return entity

"""Parses one message into what the rest of the reader needs."""

import re
from calendar import timegm
from email.utils import parsedate_tz
from typing import NamedTuple

from dateutil.parser import isoparse

from footpath.importer.archive.records import key_of
from footpath.importer.mail.entities import read_entity
from footpath.importer.mail.junk import WITHHELD, junk_by_header
from footpath.importer.mail.mime import body_text, field_text
from footpath.importer.mail.people import author_of, is_relayed, true_sender
from footpath.importer.mail.sources import MAX_MESSAGE_BYTES, BrokenMessageError, Raw
from footpath.importer.mail.subjects import read_subject

MAX_TEXT = 400_000
"""Characters. Escaped, they still fit in a page of MediaWiki's default 2 MB."""
MAX_REFERENCES = 20

_ID = re.compile(r"<([^<>]{1,500})>")
_ENVELOPE_DATE = re.compile(r"[A-Z][a-z]{2} +[A-Z][a-z]{2} +\d.*")
_NO_ARCHIVE = re.compile(r"\s*X-No-Archive: *yes", re.IGNORECASE)
"""Usenet also takes this as the first line of the text."""
_YEAR = 366 * 86400
_LATEST = timegm((2100, 1, 1, 0, 0, 0))


class Message(NamedTuple):
    key: str
    id: str
    """Its Message-ID, or "" if it has none."""
    references: str
    """The ids of its ancestors, nearest first, with spaces between."""
    author: str
    name: str
    time: int
    subject: str
    list_name: str
    url: str
    junk: str
    """Why its header marks it as no contribution, or ""."""
    text: str


def parse(raw: Raw) -> Message:
    if len(raw.data) > MAX_MESSAGE_BYTES:
        raise BrokenMessageError(f"the message is larger than {MAX_MESSAGE_BYTES >> 20} MB")
    fields, text = _fields_and_text(raw.data.replace(b"\r\n", b"\n").lstrip(b"\n"))
    sender = field_text(fields.get("from") or fields.get("sender", ""))
    if not sender:
        raise BrokenMessageError("the message has no From field")
    if len(text) > MAX_TEXT:
        raise BrokenMessageError(f"the message's text is longer than {MAX_TEXT:,} characters")
    elsewhere = (field_text(fields.get(name, "")) for name in ("x-original-from", "reply-to", "cc"))
    author = author_of(sender, true_sender(sender, elsewhere) if is_relayed(sender) else "")
    subject, time = field_text(fields.get("subject", "")), _time(fields, raw.envelope)
    written_id = fields.get("message-id", "")
    own_id = next(iter(_ids(written_id)), None) or "".join(field_text(written_id).split())
    # Old programs follow the id in In-Reply-To with an address in the same brackets, so References goes first.
    ancestors = dict.fromkeys([*reversed(_ids(fields.get("references", ""))), *_ids(fields.get("in-reply-to", ""))[:1]])
    references = [ancestor for ancestor in ancestors if ancestor != own_id]
    del references[MAX_REFERENCES - 2 : -2]
    return Message(
        # An id alone would do until another file repeats it, and by then the key is in the wiki.
        key=key_of(own_id or author.key + "".join(text.split()), str(time), read_subject(subject).topic),
        id=own_id,
        references=" ".join(references),
        author=author.key,
        name=author.name,
        time=time,
        subject=subject,
        list_name=_list_name(fields),
        url=next((url for url in _ids(fields.get("archived-at", "")) if not re.search("@|%40", url)), ""),
        junk=WITHHELD if _NO_ARCHIVE.match(text) else junk_by_header(fields, sender, subject),
        text=text,
    )


def _fields_and_text(data: bytes) -> tuple[dict[str, str], str]:
    try:
        entity = read_entity(data)
        return {name.lower(): value for name, value in reversed(list(entity.raw_items()))}, body_text(entity)
    except (ValueError, LookupError, TypeError) as error:
        raise BrokenMessageError("the message's MIME structure cannot be read") from error


def _ids(field: str) -> list[str]:
    """Folding may put white space inside an id, and pipermail may write " at " in it."""
    return [
        "".join(found.replace(" at ", "@").split()) for found in _ID.findall(field.encode(errors="replace").decode())
    ]


def _list_name(fields: dict[str, str]) -> str:
    if list_id := fields.get("list-id"):
        return next(iter(_ids(list_id)), field_text(list_id)).partition(".")[0]
    return field_text(fields["newsgroups"]).partition(",")[0] if "newsgroups" in fields else ""


def _time(fields: dict[str, str], envelope: bytes) -> int:
    """The sender's time, unless its clock was a year off the time of arrival."""
    stamp = _ENVELOPE_DATE.search(envelope.decode("latin-1"))
    arrived = _moment(stamp[0] if stamp else fields.get("received", "").rpartition(";")[2])
    sent = _moment(fields.get("date") or fields.get("nntp-posting-date", ""))
    # An export may stamp every separator with its own day, so a much earlier Date is believed if mail existed then.
    if sent and not (arrived and (sent > arrived + _YEAR or sent < 11 * _YEAR)):
        return sent
    if not arrived:
        raise BrokenMessageError("the message has no readable date")
    return arrived


def _moment(text: str) -> int:
    """A time without a zone is taken as UTC. Gives 0 for no time."""
    text = text[:100].strip()
    try:
        if parts := parsedate_tz(text):
            moment = timegm(parts[:6]) - (parts[9] or 0)
        else:
            moment = timegm(isoparse(text.replace("/", "-")).utctimetuple())
    except (ValueError, OverflowError):
        return 0
    return moment if 0 < moment < _LATEST else 0

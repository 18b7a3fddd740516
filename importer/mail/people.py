"""Who wrote a message."""

import re
from collections.abc import Iterable
from email.utils import getaddresses
from functools import lru_cache

from footpath.importer.archive.contacts import ADDRESS_GONE, PHONE_GONE, without_contacts
from footpath.importer.archive.records import Author, key_of

UNNAMED = "Unnamed author"

_AT = re.compile(r" @end\|ng \|rom | ?[(\[{<]at[)\]}>] ?| at |_at_|%40| @ ")
_DOT = re.compile(r" ?[(\[{<]dot[)\]}>] ?| dot ")
# What Mailman's masking makes of an address. It cannot be undone, and makes some addresses equal.
_MASK = str.maketrans("as.ilf", "@@@|||")
_NAME_FIRST = re.compile(r"(?P<name>.*)<(?P<address>[^<>]*(?:<at>[^<>]*)?)>\s*")
_NAME_LAST = re.compile(r"(?P<address>[^(]*(?:\(at\)[^(]*)?)(?:\((?P<name>.*)\)?)?")
_RELAYED = re.compile(r"['\"]? via \S.*", re.IGNORECASE)
_ASIDE = re.compile(r"\([^()]*\)?|\[[^\[\]]*\]|<[^<>]*>|[\"\\()<>]")
_FULL_NAME_ASIDE = re.compile(r"\s*[A-Z]*\s*\(([^()]+)\)\s*")
_SUFFIX = re.compile(r"(?:jr|sr|ph\.? ?d|m\.?d|dr|prof|inc|ltd|i{2,3})\b", re.IGNORECASE)


def person_key(address: str) -> str:
    """The same for `user@host`, `User at host` and `Name <user@host>`."""
    return key_of("person", _plain(address))


def person_keys(address: str) -> tuple[str, ...]:
    """Also the key that the address has in an archive that masks it."""
    return tuple(dict.fromkeys((person_key(address), key_of("person", _plain(address).translate(_MASK)))))


def true_sender(sender: str, fields: Iterable[str]) -> str:
    """Of a relayed message: an address in the fields that is not the list's, or else one made from the name."""
    name = _RELAYED.sub("", _parts(sender)[0]).strip("'\" ")
    others = [
        one for field in fields for one in _addresses(field) if "@" in one[1] and _plain(one[1]) != _plain(sender)
    ]
    named = [one for one in others if one[0].strip("'\" ") == name]
    return (named or others)[0][1] if others else f"{''.join(name.split())}.via.{_plain(sender)}"


def is_relayed(sender: str) -> bool:
    """A list that rewrites senders ("Ann via Users") puts its own address in place of theirs."""
    return bool(_RELAYED.search(_parts(sender)[0]))


@lru_cache(1 << 12)
def author_of(sender: str, reply_to: str = "") -> Author:
    """Takes decoded header fields. A name that only repeats the address gives `UNNAMED`."""
    name, address = _parts(sender)
    name = without_contacts(_RELAYED.sub("", name)).replace(ADDRESS_GONE, "").replace(PHONE_GONE, "")
    if (inner := _FULL_NAME_ASIDE.fullmatch(name)) and not inner[1].isupper():
        name = inner[1]
    name = " ".join(word for word in _ASIDE.sub(" ", name).split() if "@" not in word and word.isprintable())
    family, comma, given = (part.strip() for part in name.strip("', ").partition(","))
    if comma and not _SUFFIX.match(given) and len(family.split()) <= 2:
        name = f"{given.partition(',')[0]} {family}"
    name = name.strip("',-: ")[:80]
    return Author(key=person_key(reply_to or address or name), name=name if re.search(r"[^\W\d_]", name) else UNNAMED)


def _addresses(field: str) -> list[tuple[str, str]]:
    try:
        return getaddresses([field[:2000]])
    except RecursionError:  # comments and groups nest
        return []


def _plain(address: str) -> str:
    return _parts(_DOT.sub(".", _AT.sub("@", address[:400].lower())))[1].removeprefix("mailto:")


def _parts(sender: str) -> tuple[str, str]:
    sender = " ".join(sender[:400].split())
    parts = _NAME_FIRST.fullmatch(sender) or _NAME_LAST.match(sender)
    if not parts or not re.search("[@!]", _AT.sub("@", parts["address"].lower())):
        return sender, sender
    return parts["name"] or "", parts["address"].strip()

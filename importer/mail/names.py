"""Knows the ways in which people sign their names."""

import re
import unicodedata
from fnmatch import fnmatchcase

from footpath.importer.mail.lines import is_sentence

_NO_NAME = re.compile(r"[=$\[#\d]|<-|\w\(|[?:]$")
_CAPITALISED = re.compile(r"[\s-]*(?:[A-Z]\S*(?: +|$)){1,3}")
_INITIALS = re.compile(r"\s*(?:-[a-z]{2,3}|([A-Z]{3}))")
_TITLE = re.compile(r"^\s*(?:Dr|Prof)\.? ")
_MANGLED = re.compile(r"\b[A-Za-z]+(?:\?[A-Za-z]+)+")
_LETTERS = re.compile(r"[^\W\d_]+")


def is_name(line: str, names: list[str]) -> bool:
    """The author's name, a short form of it, or its initials, perhaps followed by a title."""
    line = _MANGLED.sub(lambda word: _restored(word[0], names), line[:100]) if "?" in line else line[:100]
    if not names or _NO_NAME.search(line) or not (words := plain_words(_TITLE.sub("", line))):
        return False
    if len(words) > max(len(names), 5) and names[-1] not in words[:5]:
        return False
    if len(words) > 1 and len(names) > 1 and {names[0], names[-1]} <= set(words[:5]):
        return not is_sentence(line)
    if (
        len(words) <= 3
        and words[-1].endswith(names[-1])
        and len(names[-1]) > 3
        and _CAPITALISED.fullmatch(_TITLE.sub("", line))
    ):
        return True
    if (short := _INITIALS.fullmatch(line)) and (not short[1] or short[1][::2].lower() == names[0][0] + names[-1][0]):
        return True
    initials = "".join(name[0] for name in names)
    if len(names) > 1 and "".join(words) in (initials, initials[0] + initials[-1]):
        return True
    if len(words) == 1 and len(words[0]) == 1:
        return words[0] == initials[0] and line.strip() != words[0]
    stems, spaced = {name[:4] for name in names if len(name) > 3}, f" {' '.join(names)}"
    return all(word[:4] in stems or f" {word}" in spaced for word in words)


def _restored(word: str, names: list[str]) -> str:
    """Pipermail writes "?" for an accented letter."""
    return next((name.title() for name in names if fnmatchcase(name, word.lower())), word)


def plain_words(text: str) -> list[str]:
    if not text.isascii():
        # One sign at a time, since putting a run of accents in order takes quadratic time.
        parts = (part for sign in text for part in unicodedata.normalize("NFKD", sign))
        text = "".join(part for part in parts if not unicodedata.combining(part))
    return _LETTERS.findall(text.lower())

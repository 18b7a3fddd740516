"""Gives each thread a title that says what it asks, that MediaWiki accepts, and that no other thread has."""

import re
import unicodedata
from collections import Counter
from datetime import UTC, datetime

from footpath.importer.archive.contacts import ADDRESS_GONE, PHONE_GONE, without_contacts
from footpath.importer.mail.subjects import Subject, read_subject

MAX_BYTES = 200
_SENTENCE_BYTES = 110
_SUFFIX_BYTES = 30

_LOOKALIKES = str.maketrans("#<>[]|{}_", "＃＜＞［］｜｛｝＿")
_UNSAFE = re.compile(
    r"%(?=[0-9A-Fa-f]{2})|&(?=[^\s;&]{1,200};)|~(?=~~)|(?<=~)~(?=~)|(?<=~~)~|/(?=\.\.?(?:/|$))|(?<=\.)/"
)
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+|(?<=[。？！])|\n")
_LEAD_IN = re.compile(r"^(?:(?:hi|hello|so|but|and|now|also|however|basically|please|my question is)\b\W*)+", re.I)
_AIM = re.compile(r"\b(?:how|trying|want|would like|need|looking for|wonder\w*|cannot|can't|unable)\b", re.IGNORECASE)
_VAGUE = re.compile(
    r"\b(?:any(?:one|body| ideas?)|some(?:one|body)|help|thanks?|sorry|this|that|it|wrong|new to)\b", re.I
)


class Titles:
    def __init__(self) -> None:
        self._uses: Counter[int] = Counter()

    def claim(self, subject: Subject, prose: str, time: int) -> str:
        """`prose` is the question without its code."""
        text = subject.text
        if len(subject.words) < 2 and (sentence := _telling_sentence(prose)):
            text = f"{text.rstrip('?!. ')}: {sentence}" if subject.words else sentence
        day = f"{datetime.fromtimestamp(time, UTC):%Y-%m-%d}"
        stem = title = _valid(text) or f"Question of {day}"
        if self._use(title) > 1:
            title = f"{stem} ({day})"
            while (uses := self._use(title)) > 1:
                title = f"{title.removesuffix(')')}, {uses})"
        return title

    def _use(self, title: str) -> int:
        folded = hash(title.upper().casefold())
        self._uses[folded] += 1
        return self._uses[folded]


def _telling_sentence(prose: str) -> str:
    def worth(numbered: tuple[int, str]) -> float:
        position, sentence = numbered
        words = len(read_subject(sentence).words)
        signs = (
            2 * sentence.endswith(("?", "？")) + 2 * bool(_AIM.search(sentence)) - 1.5 * len(_VAGUE.findall(sentence))
        )
        return signs + min(words, 6) - 0.3 * position - (len(sentence) > _SENTENCE_BYTES)

    sentences = [_LEAD_IN.sub("", sentence.strip()) for sentence in _SENTENCE_END.split(prose[:3000])]
    _, best = max(enumerate(filter(None, sentences)), key=worth, default=(0, ""))
    return _cut(best.rstrip(".:, "), _SENTENCE_BYTES) if read_subject(best).words else ""


def _valid(text: str) -> str:
    text = without_contacts(text).replace(ADDRESS_GONE, "…").replace(PHONE_GONE, "…")
    text = "".join(letter for letter in " ".join(text.split()) if letter.isprintable() and letter not in "\ufffc\ufffd")
    text = re.sub(r"^(?:question ?:|[:\s])+", "", unicodedata.normalize("NFC", text), flags=re.IGNORECASE)
    text = re.sub(r"([?!])[?!]+", r"\1", " ".join(text.split())).translate(_LOOKALIKES)
    text = _cut(_UNSAFE.sub(lambda sign: chr(ord(sign[0]) + 0xFEE0), text), MAX_BYTES - _SUFFIX_BYTES)
    capital = text[:1].upper()
    return (capital if len(capital) == 1 else text[:1]) + text[1:] if any(map(str.isalnum, text)) else ""


def _cut(text: str, size: int) -> str:
    if len(text.encode()) <= size:
        return text
    start = text.encode()[: size - len("…".encode())].decode(errors="ignore")
    words = start.rpartition(" ")[0]
    return (words if 2 * len(words) > len(start) else start).rstrip(" ,;:") + "…"

"""Remembers what a thread has said, to know it again when it is quoted."""

import re
from collections import deque
from collections.abc import Iterator

_MAX_TRIPLES = 300_000
_MAX_UNREAD = 50
_QUOTED = re.compile(r"\n>.*")
_QUOTED_THRICE = re.compile(r"\n> ?> ?>.*")
_ASCII_WORDS = re.compile(r"[A-Za-z0-9]+")
_WORDS = re.compile(r"[A-Za-z0-9]+|[^\W\x00-\u024f]+")


class Said:
    """The runs of three words in a thread so far. They survive any re-wrapping by mail programs."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        """The words in its authors' names, in lower case."""
        self._triples: set[int] = set()
        self._unread: deque[str] = deque(maxlen=_MAX_UNREAD)
        self._has_reply = False
        self._withheld: set[int] = set()

    def withhold(self, text: str) -> None:
        """Its author asked that it not be archived. What it quotes is others'."""
        if len(self._withheld) < _MAX_TRIPLES:
            self._withheld.update(_triples(_QUOTED.sub("", text)))

    def is_withheld(self, text: str) -> bool:
        return not self._withheld.isdisjoint(_triples(text))

    def add(self, text: str, name: str) -> None:
        self.names.update(name.lower().split())
        # What a reply quotes at third hand, an earlier one has quoted or said.
        self._unread.append(_QUOTED_THRICE.sub("", text) if self._has_reply else text)
        self._has_reply = self._has_reply or "\n>" in text

    def share(self, text: str) -> float:
        while self._unread:
            if len(self._triples) > _MAX_TRIPLES:
                self._triples.clear()
            self._triples.update(_triples(self._unread.popleft()))
        triples = list(_triples(text))
        return sum(map(self._triples.__contains__, triples)) / max(len(triples), 1)


def _triples(text: str) -> Iterator[int]:
    words = (_ASCII_WORDS if text.isascii() else _WORDS).findall(text)
    return map(hash, zip(words, words[1:], words[2:], strict=False))

"""The part of a text that best shows why it was found."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from footpath.learner.terms import is_spaceless, terms_of

LENGTH, BEFORE = 200, 60
LONGEST_TEXT, MOST_HITS = 100_000, 6
"""Of each spelling."""

_REST_OF_WORD = re.compile(r"\w*")
_SENTENCE_END = re.compile(r"[.!?] |[。！？\n]")
known_terms = lru_cache(10_000)(terms_of)

Hit = tuple[int, int, str]


class Snippets:
    def __init__(self, weights: Mapping[str, float], spellings: Iterable[tuple[str, str]], language: str) -> None:
        """`weights` is by term. Each of `spellings` is a term, and a word whose inflections begin as it does."""
        self._weights, self._language = weights, language
        starts = {(term, word.lower()[: max(len(term) - 1, 2)]) for term, word in spellings}
        self._starts = {(term, start) for term, word in starts for start in (word, term[: len(word)])}

    def of(self, text: str) -> list[str]:
        """In parts, of which every second one matched. Without a match, the text's start."""
        text = text[:LONGEST_TEXT]
        hits = sorted(set(self._hits(text)))
        best = max(hits, key=lambda hit: self._worth(hits, hit[0]))[0] if hits and len(text) > LENGTH else 0
        start = _opening(text, max(min(best, len(text) - LENGTH + BEFORE), 0))
        end = min(start + LENGTH, len(text))
        if end < len(text):
            end = max(text.rfind(" ", end - 30, end), 0) or end
        parts, done = [], start
        for first, last, _ in hits:
            if done < last <= end and first >= start:
                parts += [text[done:first], text[max(first, done) : last]]
                done = last
        parts.append(text[done:end] + "…" * (end < len(text) and text[end - 1] not in ".!?。"))
        parts[0] = "…" * (start > 0 and not _SENTENCE_END.search(text, max(start - 2, 0), start)) + parts[0]
        return [part.replace("\n", " ") for part in parts]

    def _hits(self, text: str) -> Iterator[Hit]:
        # A dotted capital I would grow longer, and shift all that follows.
        lowered = text.replace("İ", "i").lower()
        for term, start in self._starts:
            place, spaceless = -1, is_spaceless(term)
            for _ in range(MOST_HITS):
                if (place := lowered.find(start, place + 1)) < 0:
                    break
                if spaceless:
                    yield place, place + len(start), term
                elif not lowered[place - 1 : place].isalnum():
                    word = _REST_OF_WORD.match(lowered, place)
                    if word and term in known_terms(word[0], self._language):
                        yield place, word.end(), term

    def _worth(self, hits: list[Hit], start: int) -> float:
        return sum(
            map(self._weights.__getitem__, {term for first, _, term in hits if 0 <= first - start < LENGTH - BEFORE})
        )


def _opening(text: str, place: int) -> int:
    """The start of the sentence if it is near, or else of a word."""
    earliest = max(place - BEFORE, 0)
    ends = [match.end() for match in _SENTENCE_END.finditer(text, earliest, place)]
    return ends[-1] if ends else earliest and (text.find(" ", earliest, place) + 1 or earliest)

"""Text to terms, in any language."""

import unicodedata
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

import numpy as np
import regex
import Stemmer

from footpath.learner.arrays import Matrix, matrix_of

LONGEST_WORD = 40
_SPACELESS = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
_RUNS = regex.compile(rf"(?V1)({_SPACELESS}+)|([[\p{{L}}\p{{M}}\p{{N}}]--{_SPACELESS}]+)")
_TOKENS = regex.compile(rf"(?V1){_SPACELESS}|[[\p{{L}}\p{{M}}\p{{N}}]--{_SPACELESS}]+")


def split_words(text: str) -> list[str]:
    """In order and unstemmed. In a script without spaces, each character is a word."""
    return _TOKENS.findall(text.casefold())


def count_terms(texts: Iterable[str], language: str) -> tuple[Matrix, list[str]]:
    """A texts × terms matrix of counts, and the terms of its columns.

    Words of two characters or more are stemmed, if the language has a stemmer. Scripts without spaces give pairs of
    characters.
    """
    # Splitting at spaces is quick, so the slow analysis runs once for each distinct chunk and not for each word.
    by_chunk, chunks = _tabulate(Counter(text.split()) for text in texts)
    words_of_chunk, words = _tabulate(map(_words, chunks))
    stem_of_word, terms = _tabulate({stem: 1} for stem in stems(words, language))
    return by_chunk @ (words_of_chunk @ stem_of_word), terms


def _words(chunk: str) -> dict[str, int]:
    plain = chunk.rstrip(".,").lower()
    if plain.isascii() and plain.isalnum():
        return {plain: 1} if 1 < len(plain) <= LONGEST_WORD else {}
    return Counter(_runs(unicodedata.normalize("NFKC", chunk).casefold()))


def _runs(chunk: str) -> Iterator[str]:
    for spaceless, word in _RUNS.findall(chunk):
        if spaceless:
            yield from (spaceless[i : i + 2] for i in range(max(len(spaceless) - 1, 1)))
        elif 1 < len(word) <= LONGEST_WORD:
            yield word


def stems(words: list[str], language: str) -> list[str]:
    try:
        stemmer = Stemmer.Stemmer({"nb": "no", "nn": "no"}.get(language, language.partition("-")[0]), 0)
    except KeyError:
        return words
    return list(stemmer.stemWords(words))


def _tabulate(rows: Iterable[dict[str, int]]) -> tuple[Matrix, list[str]]:
    columns: defaultdict[str, int] = defaultdict(count().__next__)
    indices, values, starts = array("i"), array("f"), array("q", [0])
    for row in rows:
        indices.extend(map(columns.__getitem__, row))
        values.extend(row.values())
        starts.append(len(indices))
    return matrix_of(np.asarray(values), np.asarray(indices), np.asarray(starts), len(columns)), list(columns)

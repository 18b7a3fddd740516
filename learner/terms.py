"""Text to terms, in any language."""

import unicodedata
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count

import numpy as np
import regex
import Stemmer

from footpath.learner.arrays import Matrix, Numbers, matrix_of, rows_of

LONGEST_WORD = 40
LOWER_CASE_SHARE = 0.15
_SPACELESS = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
_RUNS = regex.compile(rf"(?V1)({_SPACELESS}+)|([[\p{{L}}\p{{M}}\p{{N}}]--{_SPACELESS}]+)")
_TOKENS = regex.compile(rf"(?V1){_SPACELESS}|[[\p{{L}}\p{{M}}\p{{N}}]--{_SPACELESS}]+")


def split_words(text: str) -> list[str]:
    """In order and unstemmed. In a script without spaces, each character is a word."""
    return _TOKENS.findall(text.casefold())


def is_spaceless(term: str) -> bool:
    return not term.isascii() and bool(_RUNS.findall(term)[0][0])


def count_terms(texts: Iterable[str], language: str) -> tuple[Matrix, list[str]]:
    """A texts × terms matrix of counts, and the terms of its columns.

    Words of two characters or more are stemmed, if the language has a stemmer. Scripts without spaces give pairs of
    characters.
    """
    counted = Counted(texts, language)
    return counted.counts, counted.terms


def terms_of(text: str, language: str) -> list[str]:
    """Those that `count_terms` would count, each as often. It is quicker for one short text."""
    return stems(
        [word for chunk in text.split() for word, uses in _words(chunk).items() for _ in range(uses)], language
    )


class Counted:
    def __init__(self, texts: Iterable[str], language: str) -> None:
        # Splitting at spaces is quick, so the slow analysis runs once for each distinct chunk and not for each word.
        self._by_chunk, self._chunks = tabulate(Counter(text.split()) for text in texts)
        self._words_of_chunk, self._words = tabulate(map(_words, self._chunks))
        self._stem_of_word, self.terms = tabulate({stem: 1} for stem in stems(self._words, language))
        self.counts: Matrix = self._by_chunk @ (self._words_of_chunk @ self._stem_of_word)

    def spellings(self, columns: Numbers) -> list[str]:
        """For people to read: the commonest word of each term, in lower case unless texts seldom write it so."""
        uses = np.bincount(self._by_chunk.indices, minlength=len(self._chunks))
        by_word = self._words_of_chunk.T.tocsr()
        words = _commonest(self._stem_of_word.T.tocsr()[columns], by_word @ uses)
        lower = by_word[words] @ (uses * (np.fromiter(map(str.islower, self._chunks), bool) - LOWER_CASE_SHARE))
        found = []
        for word, chunk, common in zip(
            words.tolist(), _commonest(by_word[words], uses).tolist(), lower > 0, strict=True
        ):
            plain, written = self._words[word], self._chunks[chunk]
            cased = written[(start := written.lower().find(plain)) : start + len(plain)]
            found.append(cased if cased.lower() == plain and not (common and cased.istitle()) else plain)
        return found


def _commonest(rows: Matrix, uses: Numbers) -> Numbers:
    return rows.indices[np.lexsort((-uses[rows.indices], rows_of(rows.indptr)))[rows.indptr[:-1]]]


def _words(chunk: str) -> dict[str, int]:
    plain = chunk.rstrip(".,").lower()
    if plain.isascii() and plain.isalnum():
        return {plain: 1} if 1 < len(plain) <= LONGEST_WORD else {}
    # In pieces, since putting a run of accents in order takes quadratic time.
    normal = "".join(unicodedata.normalize("NFKC", chunk[at : at + 1000]) for at in range(0, len(chunk), 1000))
    return Counter(_runs(normal.casefold()))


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


def is_telling(word: str, language: str) -> bool:
    """Whether a word can stand for a subject when people read it."""
    return not word[0].isdigit() and word.lower() not in _stop_words(language.partition("-")[0])


@cache
def _stop_words(language: str) -> set[str]:
    from stopwordsiso import stopwords

    return stopwords(language)


def tabulate(rows: Iterable[dict[str, int]]) -> tuple[Matrix, list[str]]:
    columns: defaultdict[str, int] = defaultdict(count().__next__)
    indices, values, starts = array("i"), array("f"), array("q", [0])
    for row in rows:
        indices.extend(map(columns.__getitem__, row))
        values.extend(row.values())
        starts.append(len(indices))
    return matrix_of(np.asarray(values), np.asarray(indices), np.asarray(starts), len(columns)), list(columns)

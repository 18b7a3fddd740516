"""A made-up wiki of any size. The same size and seed give the same pages and people."""

import itertools
import time
from functools import cached_property

import numpy as np

from footpath.learner.records import DAY, Contribution, Page
from tests.benchmarks.large_wiki import TOPIC_SIZE, VOCABULARY, WORDS, make_links, zipf

FIRST = 1000
"""The first id of a page, revision, account or actor. MediaWiki's installer takes some below it."""
BLOCK = 50
"""Each run of so many pages has the same mix of kinds, in these places."""
ARTICLES, QUESTIONS, ANSWERS, REMARK, TALK, REDIRECT = range(35), range(35, 39), range(39, 47), 47, 48, 49
NAMESPACES = {"": 0, "Talk": 1, "Category": 14, "Question": 3100, "Answer": 3102}
VERBS = {"answer": "answers", "elaboration": "elaborates", "rebuttal": "rebuts"}
LONG_THREAD = 30
BUSIEST = "Ada"
"""The member who writes and rates most, so that what is hers grows with the wiki."""
SYLLABLES = ["".join(pair) for pair in itertools.product("bdfgklmnprtvz", "aiou")]
PSEUDONYMS = ("Amber Heron", "Cedar Finch", "Misty Otter", "Slate Raven", "Jade Lark", "Dawn Wren")


class World:
    def __init__(self, size: int, seed: int) -> None:
        self.size, self.seed, self.now = size - size % BLOCK, seed, int(time.time())
        self.members = range(FIRST, FIRST + max(100, size // 10))
        self.pseudonyms = range(self.members.stop, self.members.stop + max(20, size // 50))
        spelt = np.random.default_rng(seed).choice(len(SYLLABLES) ** 3, VOCABULARY, replace=False)
        places = np.column_stack(np.unravel_index(spelt, [len(SYLLABLES)] * 3)).tolist()
        self._words = ["".join(SYLLABLES[place] for place in word) for word in places]

    def random(self, purpose: str) -> np.random.Generator:
        return np.random.default_rng([self.seed, *purpose.encode()])

    def ids(self, places) -> list[int]:
        """Of the pages in these places of their blocks."""
        return [FIRST + block + place for block in range(0, self.size, BLOCK) for place in places]

    def name(self, account: int) -> str:
        if account in self.pseudonyms:
            series, number = divmod(self.pseudonyms.index(account), 900)
            return f"{PSEUDONYMS[series]} {100 + number}"
        return BUSIEST if account == FIRST else f"Member {account}"

    def some_members(self, purpose: str, count: int) -> list[int]:
        """A few do much of everything."""
        return (FIRST + (len(self.members) * self.random(purpose).random(count) ** 2).astype(int)).tolist()

    def words(self, page: int, count: int) -> list[str]:
        """Half are of the page's topic. Every tenth block repeats a question."""
        repeats = (page - FIRST) % (10 * BLOCK) == BLOCK + QUESTIONS[-1]
        random, topic = np.random.default_rng([self.seed, page - repeats]), (page - FIRST) // TOPIC_SIZE
        own = (1000 + topic * 97 + zipf(random, 400, count // 2)) % VOCABULARY
        return [self._words[word] for word in [*own.tolist(), *zipf(random, VOCABULARY, count // 2).tolist()]]

    def category(self, page: int) -> str:
        return f"{self._words[(page - FIRST) // TOPIC_SIZE].capitalize()} studies"

    def title(self, page: int) -> str:
        place = (page - FIRST) % BLOCK
        if place == TALK:
            return f"Talk:{self.title(page - TALK)}"
        name = f"{' '.join(self.words(page, 4)).capitalize()} {page}"
        return f"Question:{name}?" if place in QUESTIONS else f"Answer:{name}" if ANSWERS[0] <= place < TALK else name

    def is_imported(self, page: int) -> bool:
        return page < FIRST + self.size and (page - FIRST) // BLOCK % 3 == 2

    def written(self, page: int) -> int:
        return self.now - 400 * DAY + (page - FIRST) * 300 * DAY // self.size

    def author(self, page: int) -> int:
        return self._authors[page - FIRST]

    @cached_property
    def _authors(self) -> list[int]:
        authors = self.some_members("authors", 2 * self.size)
        # The busiest member must be free to rate the pages that the cases name.
        authors[: 4 * BLOCK] = [max(one, FIRST + 1) for one in authors[: 4 * BLOCK]]
        authors[7 :: BLOCK // 2] = [FIRST] * len(authors[7 :: BLOCK // 2])
        for number, pseudonym in enumerate(self.pseudonyms):
            authors[(number * BLOCK + ANSWERS[1]) % self.size] = pseudonym
        return authors

    @cached_property
    def links(self) -> np.ndarray:
        return make_links(self.size, self.seed)

    @cached_property
    def pages(self) -> list[Page]:
        """The blocks, the further answers to the first question, and the categories."""
        titles = [self.title(FIRST + position) for position in range(self.size)]
        pages = [self._page(FIRST + position, titles) for position in range(self.size)]
        for page in range(FIRST + self.size, FIRST + self.size + LONG_THREAD):
            answer = self._contribution(page, "answer", FIRST + QUESTIONS[0])
            pages.append(self._record(page, f"Answer:Further {page}", 40, contribution=answer))
        for first in range(FIRST, FIRST + self.size, TOPIC_SIZE):
            pages.append(self._record(FIRST + len(pages), f"Category:{self.category(first)}", 10))
        return pages

    def wikitext(self, page: Page) -> str:
        if page.redirect:
            return f"#REDIRECT [[{page.redirect}]]"
        if page.namespace == NAMESPACES["Talk"]:
            return f"== A doubt ==\n{{{{#footpath-about:}}}}\n\n{page.text} 12:00, 1 March 2024 (UTC)"
        parts = [page.text, *(f"[[Category:{name}]]" for name in page.categories)]
        if page.is_response:
            target = self.pages[page.contribution.targets[0] - FIRST].title
            parts.append(f"{{{{#footpath-{VERBS[page.contribution.kind]}:{target}}}}}")
        if page.links:
            parts += ["== Kin ==", ", ".join(f"[[{title}]]" for title in page.links)]
        return "\n".join([*parts, *(f"{{{{#footpath-pin:{title}}}}}" for title in page.pins)])

    def _page(self, page: int, titles: list[str]) -> Page:
        position, place = page - FIRST, (page - FIRST) % BLOCK
        title, block = titles[position], page - place
        if place in ARTICLES:
            linked = (titles[target] for target in self.links[position].tolist() if target % BLOCK < ANSWERS[0])
            links, pins = tuple(dict.fromkeys(linked)), (titles[position + 1],) * (place == 1)
            filed = (self.category(page),) * (place % 10 != 5)
            return self._record(page, title, WORDS, links=links, categories=filed, pins=pins)
        if place == REDIRECT:
            return Page(id=page, title=title, revision=page, redirect=titles[position - REDIRECT + 2])
        if place == TALK:
            return self._record(page, title, 30)
        if place in QUESTIONS:
            return self._record(page, title, 30, contribution=self._contribution(page, "question"))
        if place in ANSWERS:
            part = self._contribution(page, "answer", block + QUESTIONS[place % 2])
        else:
            part = self._contribution(page, "rebuttal" if position // BLOCK % 2 else "elaboration", block + ANSWERS[1])
        return self._record(page, title, 60, contribution=part)

    def _contribution(self, page: int, kind: str, *targets: int) -> Contribution:
        who = {"person": f"{self.author(page):032x}"} if self.is_imported(page) else {"user": self.author(page)}
        return Contribution(kind=kind, time=self.written(page), targets=targets, **who)

    def _record(self, page: int, title: str, length: int, **fields) -> Page:
        words, prefix = self.words(page, length), title.rpartition(":")[0]
        sentences = [f"{' '.join(words[start : start + 10]).capitalize()}." for start in range(0, length, 10)]
        fields |= {"text": " ".join(sentences), "description": sentences[0]}
        return Page(id=page, title=title, namespace=NAMESPACES[prefix], revision=page, **fields)

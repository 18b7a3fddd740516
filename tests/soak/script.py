"""What the readers and members do, drawn from a seed. Which notices it causes does not depend on the sidecar's pace."""

from dataclasses import dataclass
from itertools import count

from demo import orchard
from demo.wiki import ADMIN, Save
from footpath.learner.records import DAY
from footpath.recommender.weeks import WEEK, week_of

MEMBERS = ("Ada", "Ben", "Cleo", "Dov", "Eve")
WRITERS = MEMBERS[:2]
"""Of the articles, which only the others may rate."""
WATCHER = "Wanda"
"""Asks for alerts, and reads only the pages that will be rewritten."""
SAVES = ("ask", "answer", "edit", "rewrite", "move", "delete")
EDIT_READERS = 6
FIRST_QUESTION = "Question:Why do my pears rot from the middle?"


@dataclass(frozen=True)
class Act:
    who: str
    """A member's name, or an anonymous reader's address."""
    action: str
    fields: dict
    """A page's id is given as the title that it first had."""
    time: float = 0


class Script:
    """Each of `SAVES`, and `reading`, returns the next acts of its kind."""

    def __init__(self, chance, pages, now):
        articles = [(title, text) for title, text in orchard.pages().items() if ":" not in title and len(text) > 150]
        self._chance, self._now, self._numbers = chance, now, count(1)
        self.saves = []
        """The pages that are there at the start."""
        self._texts = dict(self._chance.sample(articles, pages))
        self._titles = {title: title for title in self._texts}
        self._editors, self._questions, self._answers = {}, {FIRST_QUESTION: MEMBERS[0]}, {}
        self._words = sorted({word for text in self._texts.values() for word in text.split() if word.isalpha()})
        for title, text in self._texts.items():
            self._was_written(title, text, self._chance.choice(WRITERS))
        self._was_written(FIRST_QUESTION, self._prose(12), MEMBERS[0])
        self._rewritten = []

    def past(self):
        """Few read the pages to be rewritten in the week before last, and many last week. That makes digests."""
        yield Act(WATCHER, "options", {"optionname": "footpath-alerts", "optionvalue": 1}, self._now)
        for reader in range(20):
            when = week_of(self._now) - WEEK * (1 + (reader < 3)) + 600 * (reader + 1)
            address = self._address()
            for start in range(0, len(self._rewritten), 30):
                views = [self._view(page, self._id()) for page in self._rewritten[start : start + 30]]
                yield Act(address, "footpathbeacon", {"views": views}, when)

    def reading(self):
        """Two visits, one reported again as a browser does when its tab closes, and two ratings."""
        member, stranger = self._visit(self._chance.choice(MEMBERS)), self._visit(self._address())
        longer = [view | {"seconds": view["seconds"] + 30, "printed": True} for view in member.fields["views"][-1:]]
        rated = self._chance.choice(self._chance.choice([list(self._titles), list(self._answers or self._titles)]))
        asked = self._chance.choice(list(self._questions))
        return [
            member,
            stranger,
            Act(member.who, "footpathbeacon", {"views": longer}),
            self._rating("footpathrate", rated, *([self._answers[rated]] if rated in self._answers else WRITERS)),
            self._rating("footpathrateimportance", asked, self._questions[asked]),
        ]

    def ask(self):
        title, asker = f"Question:Why {self._prose(4)} {next(self._numbers)}?", self._chance.choice(MEMBERS)
        self._questions[title] = asker
        return [Act(asker, "edit", {"title": title, "text": self._prose(12)})]

    def answer(self):
        question = self._chance.choice(list(self._questions)[:8])
        title, writer = f"Answer:Reply {next(self._numbers)}", self._other_than(self._questions[question])
        self._answers[title] = writer
        text = f"{self._prose(20)}\n{{{{#footpath-answers:{question}}}}}"
        return [Act(writer, "edit", {"title": title, "text": text})]

    def edit(self):
        """Too small for a notice. The writers take turns, or their edits would add up."""
        page, linked = self._chance.sample(list(self._titles), 2)
        self._texts[page] += f"\n\nSee [[{self._titles[linked]}]]."
        self._editors[page] = editor = WRITERS[self._editors.get(page) == WRITERS[0]]
        return [Act(editor, "edit", {"title": self._titles[page], "text": self._texts[page]})]

    def rewrite(self):
        """Makes an alert for the watcher, a comparison for the editor, and their first digest."""
        title, text, author = f"Cultivar {next(self._numbers)}", self._prose(40), self._chance.choice(MEMBERS)
        self._was_written(title, text, author)
        self._rewritten.append(title)
        return [
            Act(WATCHER, "footpathbeacon", {"views": [self._view(title, self._id()) | {"age": 200, "seconds": 170}]}),
            Act(self._other_than(author), "edit", {"title": title, "text": f"{text}\n\n{self._prose(60)}"}),
            *(
                Act(self._address(), "footpathbeacon", {"views": [self._view(title, self._id())]})
                for _ in range(EDIT_READERS)
            ),
        ]

    def move(self):
        page = self._chance.choice(list(self._titles))
        old, self._titles[page] = self._titles[page], f"{page} {next(self._numbers)}"
        return [Act(ADMIN, "move", {"from": old, "to": self._titles[page]})]

    def delete(self):
        return [Act(ADMIN, "delete", {"title": self._titles.pop(self._chance.choice(list(self._titles)))})]

    def _visit(self, who):
        """Along a few favourite paths, so that pairs gather readers."""
        pages, visit = [*self._titles, *self._questions], self._id()
        start = min(self._chance.randrange(len(pages)) for _ in range(2))
        path = [pages[(start + step) % len(pages)] for step in range(self._chance.randint(3, 8))]
        views = [self._view(page, visit) | {"age": 20 * (len(path) - place)} for place, page in enumerate(path)]
        return Act(who, "footpathbeacon", {"views": views})

    def _view(self, page, visit):
        read = {"seconds": self._chance.randint(3, 90), "boxShown": True, "fromBox": self._chance.random() < 0.2}
        return {"id": self._id(), "visit": visit, "page": page, "age": 0} | read

    def _rating(self, action, page, *authors):
        return Act(self._other_than(*authors), action, {"pageid": page, "rating": self._chance.randint(1, 5)})

    def _was_written(self, title, text, author):
        self.saves.append(Save(title, text, author, int(self._now) - 100 * DAY))

    def _other_than(self, *members):
        return self._chance.choice([one for one in MEMBERS if one not in members])

    def _prose(self, words):
        return " ".join(self._chance.choices(self._words, k=words))

    def _address(self):
        return f"2001:db8:{next(self._numbers):x}::1"

    def _id(self):
        return self._chance.randbytes(8).hex()

"""What a message does: ask, thank, confirm, solve or dispute."""

import re
from functools import cached_property

from footpath.importer.mail import phrases
from footpath.importer.mail.body import Body
from footpath.importer.mail.names import plain_words
from footpath.importer.mail.people import UNNAMED

_SENTENCE_END = re.compile(r"(?<=[.?!])\s+|\n")
_ENQUIRY = re.compile(r"(?:wh\w+|how|do|does|did|is|are|was|were|have|has|can|could)\b.*\?$")
_OPENING = 300
_THANKS_WORDS = 45


class Reading:
    """Judges a message by its own words. Most of what it does shows in its opening."""

    def __init__(self, body: Body) -> None:
        self.body = body
        self._prose = body.prose[:3000].lower().replace("’", "'")
        self._opening = self._prose[:_OPENING]
        self._words = len(self._prose.split())
        self._questions = len(phrases.QUESTION_MARK.findall(self._prose)) if re.search("[?？]", self._prose) else 0

    @cached_property
    def asks(self) -> bool:
        """It could stand as a question by itself."""
        if self._asking:
            return self._asking + self._questions > self._advising
        return bool(self._questions) and not self._advising and not self.thanks and " you" not in self._prose

    @cached_property
    def only_asks(self) -> bool:
        """It wants details, or has the same trouble, and offers nothing."""
        if self.body.has_code:
            return bool(self._asking and self._questions) and not self._advising and " you" not in self._prose
        if self._words < 70 and phrases.WANTS_DETAILS.search(self._opening) and self._advising <= 2:
            return True
        if not self._questions or re.search(r"\w\(|://|(?<!\S)\?\w", self._prose) or self._advising:
            return False
        return bool(self._asking) or all(map(_ENQUIRY.match, _SENTENCE_END.split(self._prose)))

    @cached_property
    def thanks(self) -> bool:
        """Thanks that follow a question are only good manners."""
        found = phrases.THANKS.search(self._opening[:160])
        return found is not None and not phrases.QUESTION_MARK.search(self._opening[: found.start()])

    @cached_property
    def confirms(self) -> bool:
        """It says that something worked."""
        worked = phrases.WORKED.search(self._opening)
        if not worked or phrases.FAILED.search(self._opening[: worked.end()]):
            return False
        return not (self._fails and self._questions)

    @cached_property
    def approves(self) -> bool:
        """It thanks or confirms, and takes nothing back."""
        if self.thanks:
            return self.confirms or not (self._fails or self._questions)
        return (
            not self.body.has_code
            and self.confirms
            and (self._words < 15 or bool(phrases.THAT_WORKED.match(self._opening)))
        )

    @cached_property
    def accepts(self) -> bool:
        """Said by the asker, it closes the matter. A promise to try does not."""
        return self.approves and (self.confirms or (self.only_thanks and not phrases.WILL_TRY.search(self._prose)))

    @cached_property
    def only_thanks(self) -> bool:
        if self._words > _THANKS_WORDS or self.body.has_code or self._questions or "://" in self._prose:
            return False
        return self.approves and not (self.solves and self._words > 20)

    @cached_property
    def says_more(self) -> bool:
        """It has a sentence besides its thanks."""
        sentences = _SENTENCE_END.split(self._prose)
        return any(len(sentence.split()) > 4 and not phrases.THANKS.search(sentence) for sentence in sentences)

    @cached_property
    def solves(self) -> bool:
        """It tells of a solution that its author found."""
        return not self._questions and bool(phrases.SOLVED.search(self._opening))

    @cached_property
    def disputes(self) -> bool:
        return bool(phrases.DENIES.match(self._opening) or phrases.DISPUTES.search(self._opening))

    @cached_property
    def offers_another(self) -> bool:
        """It says that it gives another way."""
        return self.body.has_code and (not self._prose or bool(phrases.ANOTHER.match(self._opening.replace("\n", " "))))

    @cached_property
    def stands_alone(self) -> bool:
        """It offers something, and takes up nothing that was said just before."""
        if phrases.REFERS_BACK.match(self._opening) or self.asks or any(block.is_quoted for block in self.body.blocks):
            return False
        return self.advises

    @cached_property
    def advises(self) -> bool:
        points = self.body.has_code or "://" in self._prose
        return bool(phrases.OFFERS.search(self._prose[: _OPENING if points else _OPENING // 3]))

    @cached_property
    def seeks(self) -> bool:
        """It shows any sign at all of wanting something. In other languages the signs are unknown."""
        signs = self._questions or self._asking or phrases.SEEKS.search(self.body.text[:3000].lower())
        return bool(signs) or not phrases.ENGLISH.search(self._prose)

    def greets(self, name: str) -> bool:
        return _mentions(self.body.greeting, name)

    def names(self, name: str) -> bool:
        """Whether it greets this person, or speaks of them at the start."""
        return self.greets(name) or _mentions(self._opening[: _OPENING // 2], name)

    @cached_property
    def _fails(self) -> bool:
        return bool(phrases.FAILED.search(self._opening))

    @cached_property
    def _asking(self) -> int:
        return len(phrases.ASKING.findall(self._prose))

    @cached_property
    def _advising(self) -> int:
        return len(phrases.ADVISING.findall(self._prose))


def _mentions(text: str, name: str) -> bool:
    return name != UNNAMED and any(len(word) > 2 for word in set(plain_words(name)).intersection(plain_words(text)))

"""What a message does: ask, thank, confirm, solve or dispute."""

import re
from functools import cached_property

from footpath.importer.mail.body import Body


def _any(*patterns: str) -> re.Pattern[str]:
    """For lower-case text."""
    return re.compile(rf"\b(?:{'|'.join(patterns)})")


_QUESTION_MARK = re.compile(r"(?<=[\w)\"'])\s?\?+(?![\w?=\"(])|？")
_ASKING = _any(
    r"how (?:do|can|could|would|should) (?:i|we|one)|is there (?:a|an|any|some)"
    r"|(?:does|has|can|could) (?:any|some)(?:one|body)",
    r"i(?: am|'m| was|'ve been| have been) (?:trying|looking|wondering|having|getting|unable|attempting|struggling)",
    r"i (?:would like|'d like|want|need|wonder|can't|cannot|get (?:an|the following) error)|i'd like"
    r"|my (?:question|problem)",
    r"i have (?:a|the following|some) (?:\w+ )?(?:problem|question)"
    r"|any (?:help|ideas?|suggestions?|hints?|advice|pointers?)",
    r"please help|wie kann ich|comment (?:faire|puis)|c[oó]mo puedo|come posso",
)
_ADVISING = _any(
    r"you(?: (?:can|could|should|need|may|might|want|have|are|will|must|probably|seem|mean|do)|'re|'ll|r )",
    r"try\b|see\b|use\b|look at|have a look|(?:how|what) about|why not"
    r"|(?:have|did) you (?:tried|try|look|check|read|consider)",
    r"here(?: i|')s (?:a|one|an)|perhaps|maybe|suggest\b|check\b|read\b|faq\b"
    r"|something like",
)
_THANKS = _any(
    r"thank(?!s? (?:you )?(?:\w+ ){0,3}in advance)|thanx|thx|tnx|(?:much|really|greatly) appreciated|i appreciate"
    r"|grateful to",
    r"danke|dank\b|merci|gracias|grazie|obrigad|bedankt|спасибо|谢谢",
)
_WORKED = _any(
    r"(?:that|this|it|which|solutions?|suggestions?|code|both|all|everything|now) (?:\w+ ){0,2}(?:works|worked|helped)",
    r"work(?:s|ed|ing)? (?:\w+ )?(?:perfect|great|fine|well|nicely|now|like a charm|beautifully|for me)",
    r"(?:did|does) (?:the (?:trick|job)|it\b)|(?:exactly|just|precisely|does) what i|problem (?:is )?(?:solved|fixed)",
    r"(?:solve[ds]|fixe[ds]) (?:it|my|the)|perfect\b|that(?: was|'s| is) it\b"
    r"|you(?: are|'re| were) right\W*$|funktioniert|ça marche|funcion[aó]"
    r"|funziona",
)
_THAT_WORKED = re.compile(r"(?:\w+\W+)?(?:that|this|it) (?:worked|did it|did the trick)\b")
_FAILED = _any(
    r"(?:not|n't|never|neither|none)\b (?:\w+ ){0,4}(?:work|help|solve|what i)|still\b|unfortunately|no luck"
    r"|however|but\b",
    r"same (?:error|problem)|leider|\w+n't (?:\w+ ){0,2}(?:work|help|solve)",
)
_WILL_TRY = _any(r"i(?:'ll| will| shall)\b|going to|will (?:try|look|check)")
_SOLVED = _any(
    r"i(?: have|'ve)? (?:\w+ )?(?:found (?:the|a|my|it|out)|figured|solved|fixed|resolved|worked (?:it )?out)",
    r"(?:answer|reply)(?:ing)? (?:to )?my(?:self| own)|never ?mind|the (?:solution|answer|trick|fix) (?:is|was)"
    r"|turn(?:s|ed) out",
    r"for the (?:record|archives?)|(?:solved|fixed) by|problem (?:is |was )?(?:solved|fixed)"
    r"|here(?: i|')s (?:the|my|a) (?:solution|summary)",
)
_DISPUTES = _any(
    r"(?:that|this|it|which)(?: is|'s| was) (?:\w\w+ )?(?:not (?:\w+ )?(?:true|correct|right|so|the case)|wrong"
    r"|incorrect|false(?! alarm)|misleading)",
    r"(?:that|this|it) isn't (?:\w+ )?(?:true|correct|right)|i (?:\w+ ){0,3}disagree"
    r"|i (?:do not|don't) (?:agree|think (?:so\b|that's|(?:this|that|it) (?:is|will|would|works)))",
    r"beg to differ|you(?: are|'re) (?:wrong|mistaken)"
    r"|(?:that|this)(?: is|'s) (?:\w+ ){0,2}(?:bad|poor|dangerous) (?:advice|idea)|on the contrary",
    r"(?:that|this|your \w+|solution|suggestions?) (?:\w+ )?(?:will not|won't|does not|doesn't|did not|didn't"
    r"|cannot) (?:\w+ )?(?:work|help|solve)",
    r"stimmt (?:so )?nicht|das ist falsch|c'est faux|pas d'accord|no es (?:cierto|correcto)",
)
_DENIES = re.compile(
    r"(?:(?:um+|er+|well|actually|sorry)\W+)?(?:(?:no|nope|wrong|nein)[,.!:]"
    r"|not (?:quite|really|so|true|exactly|necessarily)\b)"
)
_WANTS_DETAILS = _any(
    r"(?:can|could|would) you (?:please )?(?:\w+ )?(?:provide|post|send|show|give|tell|clarify|explain|share|be more)",
    r"reproducible example|what do you mean|(?:which|what) (?:version|os\b|operating|platform|error)"
    r"|need more (?:information|details)",
    r"(?:i have|i'm having|i am having|i get|i see) the same (?:problem|error|issue|question)",
)
_ANOTHER = re.compile(
    r"(?:or|alternatively|try|have you (?:looked at|tried|considered))\b|.*\bhere(?: i|')s (?:another|an alt)"
    r"|.{0,80}\b(?:another|an alternative|alternate|a different|a simpler|one more) "
    r"(?:\w+ )?(?:way|approach|option|solution|possibility|method|idea)"
    r"|.{0,20}\b(?:you (?:could|can|might) also|how about)"
)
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
        self._questions = len(_QUESTION_MARK.findall(self._prose)) if re.search("[?？]", self._prose) else 0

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
        if self._words < 70 and _WANTS_DETAILS.search(self._opening) and self._advising <= 2:
            return True
        if not self._questions or re.search(r"\w\(|://|(?<!\S)\?\w", self._prose) or self._advising:
            return False
        return bool(self._asking) or all(map(_ENQUIRY.match, _SENTENCE_END.split(self._prose)))

    @cached_property
    def thanks(self) -> bool:
        """Thanks that follow a question are only good manners."""
        found = _THANKS.search(self._opening[:160])
        return found is not None and not _QUESTION_MARK.search(self._opening[: found.start()])

    @cached_property
    def confirms(self) -> bool:
        """It says that something worked."""
        worked = _WORKED.search(self._opening)
        if not worked or _FAILED.search(self._opening[: worked.end()]):
            return False
        return not (self._fails and self._questions)

    @cached_property
    def approves(self) -> bool:
        """It thanks or confirms, and takes nothing back."""
        if self.thanks:
            return self.confirms or not (self._fails or self._questions)
        return (
            not self.body.has_code and self.confirms and (self._words < 15 or bool(_THAT_WORKED.match(self._opening)))
        )

    @cached_property
    def accepts(self) -> bool:
        """Said by the asker, it closes the matter. A promise to try does not."""
        return self.approves and (self.confirms or (self.only_thanks and not _WILL_TRY.search(self._prose)))

    @cached_property
    def only_thanks(self) -> bool:
        if self._words > _THANKS_WORDS or self.body.has_code or self._questions or "://" in self._prose:
            return False
        return self.approves and not (self.solves and self._words > 20)

    @cached_property
    def solves(self) -> bool:
        """It tells of a solution that its author found."""
        return not self._questions and bool(_SOLVED.search(self._opening))

    @cached_property
    def disputes(self) -> bool:
        return bool(_DENIES.match(self._opening) or _DISPUTES.search(self._opening))

    @cached_property
    def offers_another(self) -> bool:
        """It gives a way of its own, whichever message it was sent in reply to."""
        return self.body.has_code and (not self._prose or bool(_ANOTHER.match(self._opening.replace("\n", " "))))

    @cached_property
    def _fails(self) -> bool:
        return bool(_FAILED.search(self._opening))

    @cached_property
    def _asking(self) -> int:
        return len(_ASKING.findall(self._prose))

    @cached_property
    def _advising(self) -> int:
        return len(_ADVISING.findall(self._prose))

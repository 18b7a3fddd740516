"""What a subject line says once the marks of lists and mail programs are gone."""

import re
from dataclasses import dataclass
from functools import lru_cache

_REPLY = r"re|aw|antw|antwort|sv|vs|odp|res|rif|r|ynt|ref|réf\.?|rép\.?|atb|vá|ha|отв|ответ|回复|回覆|答复|答覆"
_PREFIX = re.compile(
    rf"\s*(?:(?P<reply>(?:{_REPLY}) ?(?:[\[(^]\d{{1,3}}[\])]?)? ?[:：])|(?:fwd?|wg|tr|rv|enc|转发|subject) ?[:：]"
    r"|\[(?P<tag>[^\[\]]{1,40})\]|\*{2,5} ?spam ?\*{2,5}|\{spam\??\})",
    re.IGNORECASE,
)
_FORWARDED = re.compile(r"\[Fwd: (.*)\]$")
_FORMER = re.compile(r"[(\[{] ?was\b.*|[,;-] ?was ?:.*| was: .*", re.IGNORECASE)
_ASIDE = re.compile(r"\(fwd\)|\[SEC=[^\]]{1,30}\]|[(\[] ?(?:re)?solved ?[)\]]|^solved ?[:!-]|[:-] ?solved\W*$", re.I)
_NONE = re.compile(r"\W*(?:no subject|none|untitled|kein betreff|sans objet|sin asunto|senza oggetto|无主题)\W*", re.I)
_EMPTY = frozenset(
    """a about advice advise again all an another any anyone anybody asap assistance basic beginner beginners bug can
    code could dear doubt dumb easy enquiry error errors few following for from general hello help hey hi how i in info
    information inquiry is issue issues it list little mail me message more my need needed new newbie newby noob novice
    of on one please pls plz possible probably problem problems q queries query question questions quick re regarding
    request required silly simple small some someone stupid subject suggestion suggestions test thank thanks the this to
    trouble two urgent urgently us user using very wanted what why with you your
    aide ajuda aiuto ayuda bitte consulta domanda duda frage hallo hilfe hola pregunta problema problème urgente
    вопрос помогите 求助 请教""".split()  # noqa: SIM905
)


@dataclass(frozen=True, slots=True)
class Subject:
    text: str
    tags: tuple[str, ...]
    is_reply: bool

    @property
    def topic(self) -> str:
        """The same for all spellings of a subject. Folding adds and removes spaces, so they do not count."""
        return "".join(re.findall(r"[^\W_]+|\+", self.text.casefold()))

    @property
    def words(self) -> frozenset[str]:
        """Those that say what the message is about."""
        words = frozenset(word for word in re.findall(r"[^\W_]+", self.text.casefold()) if len(word) > 1)
        return words - _EMPTY - {tag.casefold() for tag in self.tags}


@lru_cache(1 << 10)
def read_subject(line: str) -> Subject:
    line = _FORWARDED.sub(r"\1", " ".join(line[:1000].split()))
    tags: list[str] = []
    is_reply, start = False, 0
    while prefix := _PREFIX.match(line, start):
        # "R:" is Italian for "Re:" only ahead of the list's tag; after it, it is the author's own word.
        if tags and prefix[0].strip().upper() == "R:":
            break
        is_reply |= bool(prefix["reply"])
        tags += [prefix["tag"].strip()] if prefix["tag"] else []
        start = prefix.end()
    text = _ASIDE.sub("", _FORMER.sub("", line[start:]))
    if tags:
        text = text.replace(f"[{tags[0]}]", "")
    text = " ".join(text.split()).strip(":- ")
    return Subject("" if _NONE.fullmatch(text) else text, tuple(tags), is_reply)

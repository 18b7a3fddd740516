"""Knows the words with which a message opens and closes."""

import re

from footpath.importer.mail.lines import GAP
from footpath.importer.mail.names import plain_words

_GREETING = re.compile(
    r"\s*(?i:hi|hello|hey|dear|greetings|howdy|good (?:morning|afternoon|evening|day)|hallo|liebe[rs]?|bonjour"
    r"|salut|hola|ciao"
    r"|ol[aá]|привет|здравствуйте)\b(?:[ ,]+(?!I\b)[\w.'\"?&@/()-]+){0,4}? ?(?:[,:;!.)-]+\s*$|$|[,:!] +(?=[A-Z]))"
)
_FAREWELL = re.compile(
    r"""[\s-]*(?:(?:
        (?:(?:with|my|very|all|the|best|kind(?:est)?|warm(?:est)?|many)\ )*(?:regards?|wishes|greetings|best|rgds)
      | cheers | (?:yours\ )?(?:sincerely|truly|faithfully)(?:\ yours)? | yours | hth | tia | bye | ciao | good\ luck
      | (?:i\ )?hop(?:e|ing)\ (?:that\ )?(?:this|that|it)\ (?:helps?|is\ helpful)(?:\ a\ bit)?
      | respectfully | cordially | have\ a\ (?:nice|good|great)\ \w+
      | (?:with\ )?(?:many\ )?(?:thanks?|thanx|thx|tnx|tks)(?:\ (?:you|a\ lot|very|so|much|again|all|in\ advance?d?
          |for\ (?:any|your|the|all)(?:\ \w+){1,2}))*
      | (?:mit\ )?(?:\w+\ )?gr(?:ü|ue|u|\?)(?:ß|ss|\?)(?:en?)? | mfg | (?:bien\ )?cordialement | amicalement
      | merci | danke
      | (?:un\ )?saludos? | gracias | (?:cordiali\ )?saluti | grazie | abraços? | (?:met\ vriendelijke\ )?groet(?:en)?
      | с\ уважением | спасибо
    )\b(?:[\s,.!;:)/&-]|\band\b)*){1,3}""",
    re.VERBOSE | re.IGNORECASE,
)
_AUDIENCE = re.compile(r".*\b(?:all|list|listers|users|experts|gurus|folks|people|everyone)\b\W*", re.I)
_CALLED = re.compile(r"[^\W\d][\w.?'-]*(?: [\w.?'-]+){0,2},")


def without_greeting(lines: list[str], names: set[str]) -> tuple[list[str], str]:
    """Also gives the greeting. It may stand above the first quotation or below it. `names` are earlier writers'."""
    lines, greetings = lines.copy(), []
    for at, line in enumerate(lines):
        if line in ("", GAP):
            continue
        line = line.strip()
        is_alone = not "".join(lines[at + 1 : at + 2])[:1].islower()
        greeting = _GREETING.match(line[:200])
        end = greeting.end() if greeting else len(line) if _calls(line, names, is_alone=is_alone) else 0
        if end:
            greetings.append(line[:end])
            lines[at] = line[end:]
        if lines[at] or len(greetings) == 2:
            break
    return lines, " ".join(greetings)


def after_farewell(line: str) -> str:
    spaced = " ".join(line[:100].split())
    farewell = _FAREWELL.match(spaced)
    return spaced[farewell.end() :] if farewell else line


def _calls(line: str, names: set[str], *, is_alone: bool) -> bool:
    """Whether a line does no more than address someone."""
    if len(line) > 30 or _FAREWELL.match(line) or not (words := plain_words(line)):
        return False
    if len(words) == 1 and line[0].isalpha() and any(name[:4] == words[0][:4] for name in names):
        return line[-1] != "." and (words[0] in names or line[-1] in ",:-")
    if _CALLED.fullmatch(line):
        return line.istitle() or bool(_AUDIENCE.fullmatch(line)) or (is_alone and len(words) == 1)
    return line == "Re:" or (is_alone and line[-1] not in ".?" and len(words) <= 3 and bool(_AUDIENCE.fullmatch(line)))

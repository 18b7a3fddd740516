"""Takes mail addresses and phone numbers out of text, and leaves code and figures that only resemble them."""

import re
from collections.abc import Callable

ADDRESS_GONE, PHONE_GONE = "(address removed)", "(phone removed)"

_NEAR = 80
_TOP_LEVEL = re.compile(
    r"""\.(?:com|org|net|edu|gov|mil|int|info|biz|name|pro|dev|app|xyz|email|online|tech|cloud|coop|aero|asia
      |museum|blog
      |club|live|social|studio|agency|digital|solutions|consulting|example|invalid|uucp|bitnet|xn--\w+|рф|中国
      |a[cdefgilmoqrstuwxz]|b[abd-jmnorstwyz]|c[acdf-ik-oru-z]|d[ejkmoz]|e[cegrstu]|f[ijkmor]|g[ad-ilmnp-uwy]|h[kmnrtu]
      |i[del-oq-t]|j[emop]|k[eghimnprwyz]|l[abcikr-vy]|m[acdeghk-z]|n[acefgilopruz]|om|p[ae-hk-nrstwy]|qa|r[eosuw]
      |s[a-eghik-orstuvxyz]|t[cdfghj-ortvwz]|u[agksyz]|v[aceginu]|w[fs]|y[etu]|z[amw])(?![^\W_])""",
    re.VERBOSE | re.IGNORECASE,
)
# Any other ending may be a newer top-level domain. These are common in slots and file names, and get no mail.
_ANY_ENDING = re.compile(
    r"\.(?!(?:values|names|data|frame|matrix|list|type|size|class|params?|args|index|png|jpe?g|gif|svg)$)[a-z]{2,}$"
)
_USED_AS_VALUE = re.compile(r"[$\[]|\((?![^\W\d_]{2}[\w .'-]*\))| <-")
_CODE = re.compile(r"<-|\w\((?!s\))|\[\[|\w\$\w|\w == \w")
_SPELLED_DOT = r"[ ]?[(\[{<][ ]?(?:dot|punkt|point|punto|\.)[ ]?[)\]}>][ ]?|[ ]dot[ ]"
_HOST_DOT = rf"\.|[_-]dot[_-]|{_SPELLED_DOT}"
_LABEL = r"[^\W_][\w-]{0,62}"
_ADDRESS = re.compile(
    rf"""(?P<local>(?<!\w)(?:mailto:)?\w+(?:(?:[.+'%-]{{1,2}}|{_SPELLED_DOT})\w+){{0,6}}[+-]?|"[^"\n]{{1,64}}"(?=@))
    (?P<at>@(?:[ ]?\n[> ]{{0,12}}|[ ])?
      |[ ]?[(\[{{<][ ]?(?:at|@|ät|arroba)[ ]?[)\]}}>][ ]?|[ ]?[_*-]at[_*-][ ]?|%40|＠|&\#0?64;
      |(?:[ ]|[ ]?\n[> ]{{0,12}})(?:at|@)(?:[ ]|[ ]?\n[> ]{{0,12}}))
    (?P<host>{_LABEL}(?:(?:{_HOST_DOT}){_LABEL}){{1,8}}|\[[\d.]{{7,15}}\])""",
    re.VERBOSE | re.IGNORECASE,
)
_AT_SIGN = re.compile(
    r"(?:@|＠|%40|&#0?64;|at(?<![a-z]at)(?![a-z])|A[Tt]\b|AT_|ät\b|arroba)[)\]}>_*\s-]{0,14}"
    r"(?:[\w-]{1,63}(?:\.\w|[ (\[{<_-]{1,3}(?i:dot|p[uo][in]|\.))|\[)"
)
# Some Mailman sites write "@" for a, s and the dot, and "|" for i, l and f.
_MASKED = re.compile(r"(?<![\w@|.+-])[\w@|.+-]+\s@end\|ng\s\|rom\s[\w@|.-]*[\w@|]")
_BEFORE_A_SITE = re.compile(
    r"look(?:ed|ing|s)?|available|found|hosted|located|is|are|it|them|this|that|one|here|up|out|or|and|online|see|us"
    r"|site|page|documentation|archives?|mirror|account|details|more|information|posted|asked|work(?:s|ing)"
    r"|fail(?:s|ed)",
    re.IGNORECASE,
)
_INVITES = re.compile(r"\b(?:e-?mail|mail|contact|write to|reach|from:|to:|cc:)\W[^\n]{0,14}$", re.IGNORECASE)

_PHONE = re.compile(
    r"""(?<![\w$.])(?P<label>
        (?:t[eé]l(?:[eé](?:phone|fono?|fax|foon|fone))?|phone|fone?|fax|mobile?|handy|voicemail|pager|tlf|tfno
          |whatsapp|gsm
          |тел(?:ефон)?|факс|电话|電話|(?:call|ring|reach|text)\ (?:me|us)(?:\ (?:at|on))?|my\ number(?=\ is))
        (?:\.?\ (?:number|no|nr|is)){0,2}(?:\ ?\([a-z]{1,8}\))?[\s.:=\#"']{0,12}
        | (?:ph|cell|mob|voice|office|work|home|direct)[.:][ \t:]{0,12}+(?!\d+\.\d+(?![.\d-]))
        | (?:cell|mob|office|work|home|direct)\ {1,3}
          (?=0\d\d|\d{3}-\d{4}|\d{10}\b|\d{3}[ -]\d{3}[ -]\d{4}(?!\ +\d))
        | \(address\ removed\)[)>,;| ]{1,4}(?=[\d( ]{3,9}-\d{4})
        | [tfmp]:\ {0,3}(?=[+(0](?!\.))
      )(?:x-)?\(?\+{0,2}[ -]?\(?\d(?:[ ()./–-]{0,3}\d){5,16}(?:\ ?(?:x|ext\.?)\ ?\d{1,5})?
    | (?=[\d(+])(?:
        (?<![\w.+)\]])(?P<abroad>\(?\+{1,2}\(?[1-9](?:[ ()./–-]{0,3}\d){7,14})(?!\w|\.\d)
      | (?<![\w.+*/=-])(?<![\d\]]\ )(?P<spaced>
          (?:\+\ |00)[1-9]\d{0,2}\ (?:\(0\)\ ?)?(?=(?:[ -]?\d){7})[1-9]\d{0,4}(?:[ -]\d{2,8}){1,4}
        | (?:1\ )?[2-9]\d\d\ [2-9]\d\d[ -]\d{4})(?![\w-]|\.\d|\ +-?\d)
      | (?<=\d{4})[2-9]\d\d-\d{3}-\d{4}(?![\w-])
      | (?<![\w.+*/=-])(?:
          (?:1[ -])?(?:\([2-9]\d\d\)[ -]?\d{3}[ .-]|[2-9]\d\d(?:[-/]\d{3}-|\.\d{3}\.))\d{4}(?![\w-]|\.\d)
        | (?<!\d\ )(?:\(\d\d\)\ ?\d{4,5}-\d{4}|\(0\d{1,4}\)\ ?\d{3,4}[ -]?\d{3,4}|0[1-9](?:\.\d\d){4}
        |0[1-9](?:\ {1,2}\d\d){4}
            |0[1-9]\d{1,3}(?:\ \d{3,4}\ \d{4}|-\d{3,4}-\d{4}|[ /-]\d{6,8})|06-\d{8}|04\d\d\ \d{3}\ \d{3}
        )(?![\w-]|[. ]\d)))
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DIGITS = re.compile(r"\d(?:[ ()./–-]{0,3}\d){5}")
_ROW_OF_FIGURES = re.compile(r"\d +-?[\d.]+ +-?[\d.]+ *$")
_DECIMAL = re.compile(r"(?<![\d.])\d+\.\d+(?![\d.])")


def without_contacts(text: str) -> str:
    """Give it plain text: it puts `ADDRESS_GONE` and `PHONE_GONE` in their places."""
    if "@end|ng" in text:
        text = _MASKED.sub(ADDRESS_GONE, text)
    return _replace_near(_DIGITS, _PHONE, _phone, _replace_near(_AT_SIGN, _ADDRESS, _address, text))


def _replace_near(
    sign: re.Pattern[str], pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str], text: str
) -> str:
    """Tries the slow pattern only on lines with the quick sign, and on the lines above them."""
    spans: list[list[int]] = []
    while found := sign.search(text, done := spans[-1][1] if spans else 0):
        line_start = text.rfind("\n", done, found.start())
        start = max(text.rfind("\n", done, max(line_start, done)), done)
        end = text.find("\n", found.end()) % (len(text) + 1)
        if spans and start == done:
            spans[-1][1] = end
        else:
            spans.append([start, end])
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], pattern.sub(replace, text[start:end])]
        done = end
    return "".join([*pieces, text[done:]])


def _address(match: re.Match[str]) -> str:
    local, at, host = match["local"], match["at"], re.sub(_HOST_DOT, ".", match["host"].lower())
    before, after = _around(match)
    known = bool(_TOP_LEVEL.search(host)) or host.startswith("[")
    enclosed = before[-1:] + after[:1] in ("<>", '""', "''") or local.startswith("mailto:")
    if at.strip("\n> ") == "at":
        names_a_site = host.startswith(("www.", "ftp.")) or after.startswith("/") or _BEFORE_A_SITE.fullmatch(local)
        is_address = known and (enclosed or not names_a_site)
    else:
        # A slot, as in fit@x.values or fit@row.id[1], ends in no top-level domain or is used as a value.
        is_value = at == "@" and _USED_AS_VALUE.match(after)
        is_known = known and not (is_value and host.count(".") == 1 and len(host) < 12)
        is_code = is_value or _CODE.search(f"{before} {after}")
        in_prose = (at == "@" or (at[0] == "@" and "\n" in at)) and not is_code and _ANY_ENDING.search(host)
        is_announced = (enclosed or _INVITES.search(before)) and re.search(r"\.[a-z]{2,}$", host)
        is_address = bool(is_known or in_prose or is_announced)
    return ADDRESS_GONE if is_address else local + _ADDRESS.sub(_address, at + match["host"])


def _phone(match: re.Match[str]) -> str:
    # Signed figures, as in "+1.2345678" or "+12.5 13.25 14", have the length of a number abroad.
    if (abroad := match["abroad"]) and _DECIMAL.search(abroad) and not re.fullmatch(r"\+\d{1,3}\.\d{10}", abroad):
        return match[0]
    if match["spaced"] and _are_figures(match):
        return match[0]
    return (match["label"] or "") + PHONE_GONE


def _are_figures(match: re.Match[str]) -> bool:
    """Output has columns of one width, no words or further rows, and it pads no single figure with zeros."""
    groups, (before, after) = re.findall(r"\d+", match[0]), _around(match)
    if len(set(map(len, groups))) == 1 or re.search(r"[\d\]] +$", before):
        return True
    if match[0][0] in "+0" or groups[-1][0] == "0" or "-" in match[0]:
        return False
    above = match.string[max(match.start() - _NEAR, 0) : match.start()].split("\n")[-2:-1]
    below = match.string[match.end() : match.end() + _NEAR].split("\n")[1:2]
    return not re.search(r"[^\W\d_]{2}", before + after) or any(map(_ROW_OF_FIGURES.search, above + below))


def _around(match: re.Match[str]) -> tuple[str, str]:
    """What is near it on its line, before and after."""
    before = match.string[max(match.start() - _NEAR, 0) : match.start()]
    return before.rpartition("\n")[2], match.string[match.end() : match.end() + _NEAR].partition("\n")[0]

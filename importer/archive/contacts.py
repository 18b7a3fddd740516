"""Takes mail addresses and phone numbers out of text, and leaves code and figures that only resemble them."""

import re

ADDRESS_GONE, PHONE_GONE = "(address removed)", "(phone removed)"

_LOCAL = r"(?<![\w.+=-])(?:mailto:)?\w(?:[\w.+=-]|(?<=\w)'(?=\w)){0,63}"
_LABEL = r"[^\W_][\w-]{0,62}"
_GENERIC = "com|org|net|edu|gov|mil|int|info|biz|name|pro|dev|app|xyz|email|online|tech|cloud|coop|example|invalid"
_COUNTRIES = (
    "ae ar at au ba bd be bg bo br by ca cc ch cl cn co cr cu cy cz de dk dz ec ee eg es et eu fi fm fr gh gr hk hr hu "
    "id ie il in io ir is it jo jp ke kr kz lb lk lt lu lv ma me mk mt mx my ng nl no np nu nz pe ph pk pl pt qa ro rs "
    "ru sa se sg si sk su th tn tr tv tw tz ua ug uk us uy ve vn za zw рф"
)
_KNOWN_END = re.compile(rf"\.(?:{_GENERIC}|{_COUNTRIES.replace(' ', '|')})(?![^\W_])", re.IGNORECASE)
_MARKED_DOT = r" ?[(\[{<] ?(?:dot|punkt|point|punto|\.) ?[)\]}>] ?|[_-]dot[_-]"
_MARKED_AT = r" ?[(\[{<] ?(?:at|@|ät|arroba) ?[)\]}>] ?| ?[_*-]at[_*-] ?| (?-i:AT) |%40|＠|&\#0?64;"
_DOT = rf"(?:\.|{_MARKED_DOT}| dot )"
_SPELLED_DOT = re.compile(rf"{_MARKED_DOT}| dot ", re.IGNORECASE)
_ADDRESS = re.compile(
    rf"""(?P<local>{_LOCAL}(?:(?:{_MARKED_DOT}|\ dot\ )\w{{1,30}}){{0,3}}|"[^"\n]{{1,64}}"(?=@))
    (?P<at>@|{_MARKED_AT.replace(" ", "[ ]")}|\ @\ |\ at\ |[ ]?\n[> ]{{0,12}}at\ |\ at[ ]?\n[> ]{{0,12}})
    (?P<host>{_LABEL}(?:{_DOT.replace(" ", "[ ]")}{_LABEL}){{1,8}}|\[[\d.]{{7,15}}\])
    """.replace(_MARKED_DOT, _MARKED_DOT.replace(" ", "[ ]")),
    re.VERBOSE | re.IGNORECASE,
)
_SIGN = re.compile(
    r"(?:@|＠|%40|&#0?64;|(?<![a-z])(?:at|ät|arroba)(?![a-z]))[)\]}>_*\s-]{0,14}(?:[\w-]{1,63}(?:\.\w|.{0,3}?(?:dot|p[uo]|\.))|\[)",
    re.IGNORECASE,
)
# Some Mailman sites write "@" for a and s, and "|" for i, l and f.
_MASKED = re.compile(r"(?<![\w@|.+-])[\w@|.+-]{1,64}\s@end\|ng\s\|rom\s[\w@|.-]{1,255}")
_BEFORE_A_SITE = re.compile(
    r"look(?:ed|ing|s)?|available|found|hosted|located|is|are|it|them|this|that|one|here|up|out|or|and|online|see|me|us"
    r"|site|page|docs?|documentation|archives?|mirror|server|account|details|more|information|posted|asked|work(?:s|ing)?",
    re.IGNORECASE,
)

_NUMBER = r"\(?\+{0,2} ?\(?\d(?:[ ().\/–-]{0,3}\d){5,16}(?!\d)(?: ?(?:x|ext\.?) ?\d{1,5})?"
_PHONE = re.compile(
    rf"""(?P<label>(?<![\w$.])(?:
        (?:t[eé]l(?:[eé](?:phone|fono?|fax|foon|fone))?|phone|fax|mobile?|handy|voicemail|pager|tlf|tfno|whatsapp|gsm
          |тел(?:ефон)?|факс|电话|電話|(?:call|ring|reach|text)\ (?:me|us)(?:\ (?:at|on))?)
        (?:\ (?:number|no|nr|is)){{0,2}}(?:\ ?\(\w{{1,8}}\))?[\ \t.:=\#"']{{0,12}}
        | (?:ph|cell|mob|voice|office|work|home|direct)[.:][\ \t:]{{0,12}}(?!-?\d+\.\d+(?![.\d-]))
        | [tfmp]:\ {{0,3}}(?=[+(0](?!\.))
      )){_NUMBER.replace(" ", "[ ]")}
    | (?<![\w.+)\]])(?P<abroad>\(?\+{{1,2}}\(?[1-9](?:[ ()./–-]{{0,3}}\d){{7,14}})(?![\w]|\.\d)
    | (?<![\w.+*/=-])(?:1[ -])?(?:\([2-9]\d\d\)[ -]?\d{{3}}[ .-]|[2-9]\d\d(?:[-/]\d{{3}}-|\.\d{{3}}\.))\d{{4}}(?![\w-]|\.\d)
    | (?<![\w.+*/=-])(?:\(0\d{{1,4}}\)[ ]?\d{{3,4}}[ -]?\d{{3,4}}|0[1-9](?:\.\d\d){{4}}|0[1-9]\d{{1,3}}[ ]\d{{3,4}}[ ]\d{{4}})
      (?![\w-]|[. ]\d)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DIGITS = re.compile(r"\d(?:[ ()./–-]{0,3}\d){5}")
_DECIMAL = re.compile(r"(?<![\d.])\d+\.\d+(?![\d.])")


def without_contacts(text: str) -> str:
    """Give it plain text: it puts `ADDRESS_GONE` and `PHONE_GONE` in their places."""
    if "@end|ng" in text:
        text = _MASKED.sub(ADDRESS_GONE, text)
    if _SIGN.search(text):
        text = _ADDRESS.sub(_address, text)
    return _PHONE.sub(_phone, text) if _DIGITS.search(text) else text


def _address(match: re.Match[str]) -> str:
    local, at, host = match["local"], match["at"], _SPELLED_DOT.sub(".", match["host"])
    before, after = match.string[max(match.start() - 1, 0) : match.start()], match.string[match.end() : match.end() + 1]
    known = _KNOWN_END.search(host) or host.startswith("[")
    enclosed = (before + after == "<>" or local.startswith("mailto:")) and host[-1].isalpha()
    if at == "@":
        # A slot (fit@x.values) ends in no domain, and Python's product (a@b.T) in a single letter.
        is_address = known or enclosed or (before + after in ('""', "''") and re.search(r"\.[a-z]{2,}$", host))
    elif at.strip("\n> ") == "at":
        site = host.lower().startswith(("www.", "ftp.")) or after == "/" or _BEFORE_A_SITE.fullmatch(local)
        is_address = enclosed or (known and not site)
    else:
        is_address = known or enclosed
    return ADDRESS_GONE if is_address else local + _ADDRESS.sub(_address, at + match["host"])


def _phone(match: re.Match[str]) -> str:
    # Signed figures, as in "+1.2345678" or "+12.5 13.25 14", have the length of a number abroad.
    if (abroad := match["abroad"]) and _DECIMAL.search(abroad) and not re.fullmatch(r"\+\d{1,3}\.\d{10}", abroad):
        return match[0]
    return (match["label"] or "") + PHONE_GONE

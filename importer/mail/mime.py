"""The text of a message and of its header fields, whatever their encoding."""

import re
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message as Entity

from bs4 import UnicodeDammit

from footpath.importer.mail.html import html_as_text

_ENCODED_WORD = r"=\?[\w*:.-]{1,40}\?[bBqQ]\?[^?]{0,998}\?="
_ENCODED_WORDS = re.compile(rf"{_ENCODED_WORD}(?:\s*{_ENCODED_WORD})*")
# Python knows these as codecs, and takes quadratic time over the first two.
_NO_CHARSET = re.compile("punycode|idna|escape")
_INVISIBLE = re.compile(r"\x1b\[[\d;]{0,20}m|[\0\u200b\ufeff\ud800-\udfff]")


def field_text(value: str) -> str:
    """Takes a field as the parser left it, with bytes past ASCII as surrogates."""
    text = " ".join(_decode(value[:2000].encode("ascii", "surrogateescape"), None).split())
    return _INVISIBLE.sub("", _ENCODED_WORDS.sub(_decoded_words, text))


def body_text(entity: Entity) -> str:
    """Plain text where the sender offers it. Attachments and forwarded messages are left out."""
    if entity.get_content_maintype() == "multipart" and entity.is_multipart():
        parts = [part for part in entity.get_payload() if isinstance(part, Entity)]
        if entity.get_content_subtype() != "alternative":
            return "\n\n".join(filter(None, map(body_text, parts)))
        parts.sort(key=lambda part: part.get_content_type() != "text/plain")
        return next((text for text in map(body_text, parts) if text.strip()), "")
    is_text = entity.get_content_type() in ("text/plain", "text/html") or entity.get_content_maintype() == "multipart"
    payload = entity.get_payload(decode=True) if is_text and entity.get_content_disposition() != "attachment" else None
    if not isinstance(payload, bytes):
        return ""
    text = _INVISIBLE.sub("", _decode(payload, entity.get_content_charset())).replace("\r\n", "\n").replace("\r", "\n")
    if entity.get_content_type() == "text/html":
        text = html_as_text(text)
    elif str(entity.get_param("format")).lower() == "flowed":
        text = _unflowed(text, str(entity.get_param("delsp")).lower() == "yes")
    return text.replace("\xa0", " ")


def _decode(data: bytes, charset: str | None) -> str:
    """Pipermail drops the declaration and keeps the bytes, which are then UTF-8 or Western."""
    if not charset or _NO_CHARSET.search(re.sub("[^a-z]", "", charset.lower())):
        charset = "utf-8"
    charsets = [charset, "utf-8", "windows-1252", "latin-1"]
    return (data and UnicodeDammit(data, charsets).unicode_markup) or ""


def _decoded_words(words: re.Match[str]) -> str:
    try:
        pieces = decode_header(words[0])
    except HeaderParseError:
        return ""
    return "".join(piece if isinstance(piece, str) else _decode(piece, charset) for piece, charset in pieces)


def _unflowed(text: str, delete_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on in the next, if that is quoted as deeply."""
    pieces: list[str] = []
    open_depth = None
    for line in text.split("\n"):
        content = line.lstrip(">")
        depth = len(line) - len(content)
        content = content.removeprefix(" ")
        if depth != open_depth or content == "-- ":
            pieces.append("\n" + ">" * depth + " " * bool(depth))
        flows = content.endswith(" ") and content != "-- "
        pieces.append(content[:-1] if flows and delete_space else content)
        open_depth = depth if flows else None
    return "".join(pieces)[1:]

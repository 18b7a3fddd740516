"""Recognises translations by the ways in which wikis title them."""

import re
from collections.abc import Container
from locale import locale_alias

from footpath.learner.records import Page

_CODES = {name[:2] for name in locale_alias if name[2:3] == "_"}
_NAMES = {
    "bahasa indonesia": "id", "català": "ca", "čeština": "cs", "dansk": "da", "deutsch": "de", "english": "en",
    "español": "es", "français": "fr", "italiano": "it", "magyar": "hu", "nederlands": "nl", "norsk": "no",
    "polski": "pl", "português": "pt", "română": "ro", "suomi": "fi", "svenska": "sv", "tiếng việt": "vi",
    "türkçe": "tr", "ελληνικά": "el", "български": "bg", "русский": "ru", "српски": "sr", "українська": "uk",
    "עברית": "he", "العربية": "ar", "فارسی": "fa", "हिन्दी": "hi", "ไทย": "th", "한국어": "ko", "日本語": "ja",
    "中文": "zh", "简体中文": "zh", "正體中文": "zh", "繁體中文": "zh",
}  # fmt: skip
_FORMS = (
    re.compile(r"(?P<source>.+)/(?P<code>[a-z]{2})(?:-[A-Za-z]{2,8})?"),  # Quince/de, Quince/pt-br
    re.compile(r"(?P<code>[A-Z][A-Za-z])(?:-[A-Za-z]{2,8})?:(?P<source>.+)"),  # DE:Quince
    re.compile(r"(?P<source>.+?)(?:/| \()(?P<name>[^/()]+)\)?"),  # Quince (Deutsch), Quince/Deutsch
)


def translation_of(page: Page, titles: Container[str]) -> tuple[str, str] | None:
    """The title of the page that this one translates, and this one's language."""
    for form in _FORMS:
        if (found := form.fullmatch(page.title)) and found["source"] in titles:
            parts = found.groupdict()
            language = parts["code"].lower() if "code" in parts else _NAMES.get(parts["name"].casefold(), "")
            if language in _CODES:
                return found["source"], language
    source, _, suffix = page.title.rpartition("/")
    return (source, page.language.partition("-")[0]) if suffix == page.language and source in titles else None

"""Pages that are offered nowhere: by default, and by an admin's rules."""

import re
from fnmatch import translate

from footpath.learner.records import Page, Site

TEMPLATE, CATEGORY = 10, 14

_DRAFT = "drafts?|entwurf|brouillon|borrador|bozza|rascunho|brudnopis|черновик|下書き|草稿"
_ARCHIVE = "archiv(?:e[sd]?|io|o)?|arquivo|archief|archiwum|arkiv|архив|過去ログ|存档"
_SANDBOX = (
    "sand ?box(?:es)?|test ?page|spielwiese|bac à sable|zona de pruebas|pagina delle prove|página de testes|zandbak"
    "|piaskownica|sandlådan?|песочница|サンドボックス|沙盒"
)
_DISAMBIGUATION = (
    "disambig(?:uation|ua)?|begriffsklärung|homonymie|desambiguación|desambiguação|doorverwijspagina"
    "|ujednoznacznienie|значения|曖昧さ回避|消歧义"
)
_NUMBER = r"(?:[ -]?\d[\d -]*)?"
# Only a whole part of a title counts, so that "Draft horse" and "Internet Archive" are ordinary pages.
_ANY = f"(?:{_DRAFT}|{_ARCHIVE}|{_SANDBOX}|{_DISAMBIGUATION}){_NUMBER}"
_TITLE = re.compile(rf"(?:^|[/:]){_SANDBOX.join('()')}{_NUMBER}$|^{_ANY}[/:]|/{_ANY}(?:/|$)|\({_ANY}\)$", re.IGNORECASE)
_LABEL = re.compile(rf"(?:{_DRAFT}|archived|{_SANDBOX}|{_DISAMBIGUATION})(?: pages?| articles?)?", re.IGNORECASE)


class Rules:
    """Lines of `Category:Name`, `Template:Name`, or a title in which `*` stands for anything. Case is ignored."""

    def __init__(self, lines: list[str], site: Site) -> None:
        prefixes = {"category": CATEGORY, "template": TEMPLATE}
        for space in site.namespaces:
            prefixes |= dict.fromkeys((name.casefold() for name in (space.name, *space.aliases)), space.id)
        kinds: dict[int, list[str]] = {0: [], TEMPLATE: [], CATEGORY: []}
        for line in lines:
            rule = " ".join(line.replace("_", " ").split()).removeprefix("[[").removesuffix("]]").lstrip(":")
            prefix, colon, name = rule.partition(":")
            kind = prefixes.get(prefix.strip().casefold(), 0) if colon else 0
            kinds[kind if kind in kinds else 0].append(name.strip() if kind in (TEMPLATE, CATEGORY) else rule)
        self._title, self._template, self._category = (
            re.compile(
                "|".join(translate(re.sub(r"[?\[]", r"[\g<0>]", rule)) for rule in rules) or "(?!)", re.IGNORECASE
            ).match
            for rules in kinds.values()
        )

    def cover(self, page: Page) -> bool:
        return bool(
            self._title(page.title)
            or any(map(self._template, _templates(page)))
            or any(map(self._category, page.categories))
        )


class Exclusions:
    """The defaults with an admin's rules, in which a line that starts with `!` makes an exception."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._excluded = Rules([line for line in site.exclusions if not line.startswith("!")], site)
        self.exceptions = Rules([line[1:] for line in site.exclusions if line.startswith("!")], site)

    def cover(self, page: Page) -> bool:
        excluded = self._excluded.cover(page) or is_signpost(page, self._site) or is_unfinished_or_old(page)
        return excluded and not self.exceptions.cover(page)


def is_signpost(page: Page, site: Site) -> bool:
    """The main page and disambiguation pages are about nothing of their own."""
    return page.title == site.main_page or page.disambiguation


def is_unfinished_or_old(page: Page) -> bool:
    return bool(_TITLE.search(page.title)) or any(map(_LABEL.fullmatch, [*page.categories, *_templates(page)]))


def _templates(page: Page) -> list[str]:
    return [title.partition(":")[2] for title in page.templates if ":" in title]

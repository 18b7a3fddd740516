"""Gives the extension's parser functions and its panel tag wikitext that is nearly right."""

import re
from collections import Counter
from random import Random

import lxml.html

from demo.api import ApiError
from demo.mediawiki import CHECKOUT
from demo.wiki import ADMIN

PROBE = '<img src=x onerror="alert(1)">'
TITLES = ("Pear", "Talk:Pear/Archive", "Question:Why?", "Answer:So", "Project:Footpath topics")
ARGUMENTS = [
    *TITLES,
    *("", "0", "1", "25", "100", "101", "-1", "1e1", "007", "1984", "2147483648", "9" * 30, "٣", "score", "wanted"),
    *("overview", "Special:Version", "Media:X", "w:Fig", ":", "#", "Pear#a]]b", "../x", "é" * 130, "a=b", "$1", "%00"),
    *("&#0;", "&#xD800;", "&#10;", "&lt;b&gt;", "\u202e", "\n* a", "[[Pear]]", "'''", "-{a}-", "{{!}}", "~~~~"),
    *("<nowiki>|</nowiki>", "<!--", "<pre>a</pre>", "{{{1}}}", "{{#footpath-top:}}", "__NOFOOTPATH__", PROBE),
]
PANEL_LINES = ["%s [yes/no]", "%s [1–5]", "%s?\n* %s\n* %s", "%s -> %s", "%s → %s"]
PANEL_SLIPS = ["%s", "* %s", "%s [%s]", "-" * 298 + "%s", "%s -> %s -> %s", "<!-- %s", "\x7f\x85%s"]


class Functions:
    def __init__(self, wiki):
        self._wiki, self._admin, self._outcomes = wiki, wiki.session(ADMIN), Counter()
        words = (CHECKOUT / "extension/Footpath.i18n.php").read_text()
        self._names = re.findall(r"'(footpath-[a-z-]+)' =>", words)

    def round(self, chance: Random) -> None:
        """A preview, and now and then a saved page with its view."""
        title, text = chance.choice(TITLES), "\n".join([_panel(chance), *(self._call(chance) for _ in range(12))])
        pages = [self._admin.call("parse", title=title, text=text, prop="text", wrapoutputclass="")["parse"]["text"]]
        self._outcomes["previewed"] += 1
        if chance.random() < 0.2:
            pages.append(self._saved(title, text))
        assert not (errors := self._wiki.take_errors()), (title, text, errors)
        for page in pages:
            assert not lxml.html.fromstring(f"<div>{page}</div>").xpath("//*[@onerror]"), (title, text)
            assert not re.search("⧼|UNIQ-", page), (title, text)

    def summary(self) -> str:
        return ", ".join(f"{count:,} pages {outcome}" for outcome, count in self._outcomes.most_common())

    def _saved(self, title: str, text: str) -> str:
        try:
            self._admin.edit(title, text)
        except ApiError as error:
            if error.code.startswith("internal"):
                raise AssertionError(title, text) from error
            self._outcomes["refused"] += 1
            return ""
        self._outcomes["saved"] += 1
        response = self._admin.view(title)
        assert response.status_code == 200, (title, text)
        return response.text

    def _call(self, chance: Random) -> str:
        arguments = "|".join(_argument(chance) for _ in range(chance.choice((1, 1, 2, 3))))
        # An open comment would hide all the calls after it.
        return f"{{{{#{chance.choice(self._names)}:{arguments.replace('<!--', '<!-- -->')}}}}}"


def _argument(chance: Random) -> str:
    return "".join(chance.choices(ARGUMENTS, k=chance.choice((1, 1, 1, 2))))


def _panel(chance: Random) -> str:
    forms = chance.choices(PANEL_LINES, k=chance.randrange(4)) + chance.choices(PANEL_SLIPS, k=chance.random() < 0.3)
    source = re.sub("%s", lambda _: _argument(chance), "\n".join(forms))
    if chance.random() < 0.2:
        return f"{{{{#tag:footpath-panel|{source.replace('<!--', '')}}}}}"
    return f"<footpath-panel>\n{source}\n</footpath-panel>"

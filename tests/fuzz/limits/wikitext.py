"""The extension's parser functions and its panel tag."""

from functools import partial

import lxml.html

from tests.fuzz.limits.trial import whole
from tests.fuzz.limits.visitors import wiki_trial


def _panel(source):
    return f"<footpath-panel>{source}</footpath-panel>"


ERRORS = {
    "Entries of `{{#footpath-top:}}`": ("from 1 to", lambda count: f"{{{{#footpath-top:score|{count}}}}}"),
    "Entries of `{{#footpath-faq:}}`": ("from 1 to", lambda count: f"{{{{#footpath-faq:|{count}}}}}"),
    "Entries of `{{#footpath-topic:}}`": ("from 1 to", lambda count: f"{{{{#footpath-topic:1|{count}}}}}"),
    "A topic's name": ("from 1 to", lambda size: f"{{{{#footpath-topic-name:1|{'é' * size}}}}}"),
    "A panel": ("bytes", lambda size: _panel("Ripe? [yes/no]".ljust(size, "\n"))),
    "Questions in a panel": ("questions", lambda count: _panel("".join(f"{n} -> a\n" for n in range(count)))),
    "Options of a panel's question": ("options", lambda count: _panel("A?" + "".join(f"\n*{n}" for n in range(count)))),
    "A line of a panel": ("longer than", lambda size: _panel("[1-5]".rjust(size, "-"))),
}


def _error(write, visitors, size):
    parsed = visitors.admin.call("parse", title="Project:Footpath topics", text=write(size), prop="text")["parse"]
    return "".join(error.text_content() for error in lxml.html.fromstring(parsed["text"]).find_class("error"))


for _what, (_says, _write) in ERRORS.items():
    wiki_trial(_what, _says, far=15)(partial(_error, _write))


def _read_back(visitors, stem, function, titles):
    page = visitors.admin.edit(visitors.name(stem), f"{{{{#footpath-{function}:{'|'.join(titles)}}}}}")
    return visitors.sidecar.page(page)


@wiki_trial("Pins on a page", far=1000, quick=False)
def pins(visitors, count):
    return whole(len(_read_back(visitors, "Pear", "pin", map(str, range(count)))["pins"]) == count)


@wiki_trial("Vetoes on a page", far=100, quick=False)
def vetoes(visitors, count):
    return whole(len(_read_back(visitors, "Pear", "veto", map(str, range(count)))["vetoes"]) == count)


@wiki_trial("Pages that a contribution responds to", far=500, quick=False)
def targets(visitors, count):
    titles = [f"Question:Why {number}?" for number in range(count)]
    visitors.wiki.add_pages(dict.fromkeys(titles[:25], "Details."))
    return whole(len(_read_back(visitors, "Answer:So", "answers", titles)["contribution"]["targets"]) == count)

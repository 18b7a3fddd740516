"""Explore's answers, written from docs/protocol-explore.md, and a reader without JavaScript."""

from urllib.parse import urljoin

import lxml.html

ON = "$wgFootpathExplore = true;"
OUTSIDE = 2**40


def answer(*results, **fields):
    lists = ("added", "path", "children", "suggested", "senses", "sources")
    return {"results": list(results), "more": False} | {name: [] for name in lists} | fields


def hit(page, revision=0, snippet=("A ", "pear", " ripens."), url="", title=""):
    return {"page": page, "revision": revision, "url": url, "title": title, "snippet": snippet}


def branch(key, name=None, pages=3):
    return {"branch": key, "name": name or key[2:], "pages": pages}


def sense(number, *terms):
    places = [
        {"term": term, "x": place % 3 / 2, "y": 0.5, "weight": 1 / (place + 1)} for place, term in enumerate(terms)
    ]
    return {"id": number, "terms": places, "edges": [[0, place] for place in range(1, len(terms))]}


def open_explore(tab, wiki):
    """Returns the browser's tab once the script runs."""
    tab.goto(wiki.page_url("Special:Explore"))
    tab.wait_for_function("window.mw?.loader?.getState('ext.footpath.explore') === 'ready'")
    return tab


class Tab:
    """Follows links and sends forms as a browser does."""

    def __init__(self, session, title="Special:Explore", **query):
        self._session = session
        self._show(session.view(title, **query))

    def press(self, label, **typed):
        """Takes the first button or link with this text or accessible name."""
        named = "[normalize-space() = $label or @aria-label = $label]"
        control = self.html.xpath(f"(.//button{named} | .//a{named})", label=label)[0]
        if control.tag == "a":
            return self._show(self._session.http.get(urljoin(self.url, control.get("href"))))
        form = next(control.iterancestors("form"))
        fields = dict(form.form_values()) | {control.get("name"): control.get("value")} | typed
        return self._show(self._session.http.post(urljoin(self.url, control.get("formaction", form.action)), fields))

    def within(self, name, path="//bdi"):
        """The texts at `path` below the elements of a class."""
        found = self.html.xpath(f".//*[contains(concat(' ', @class, ' '), ' {name} ')]{path}")
        return [element.text_content() for element in found]

    def field(self, name):
        return self.html.xpath(".//*[@name = $name]", name=name)[0].value

    @property
    def text(self):
        return self.html.text_content()

    def _show(self, response):
        self.status, self.url, self.source = response.status_code, response.url, response.text
        self.html = lxml.html.fromstring(response.text).get_element_by_id("mw-content-text")
        assert "⧼" not in self.source
        return self

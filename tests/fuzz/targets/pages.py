"""Wikitext, exports, rendered pages, titles, the wiki's URLs and exclusion rules."""

from footpath.importer.description import HOLE, MAX_LENGTH
from footpath.importer.export import read_export
from footpath.importer.parsed import read_html
from footpath.importer.preprocess import preprocess
from footpath.importer.titles import Titles
from footpath.importer.urls import split_url, written_title
from footpath.importer.wikitext import WikitextReader
from footpath.learner.records import Namespace, Page, Site
from footpath.recommender.exclusions import Exclusions
from tests.fuzz.target import FIELDS, fields, ignore, saved, target

SITE = Site(namespaces=(Namespace(14, "Kategorie"), Namespace(100, "Word", capitalised=False)))
TITLES = Titles(SITE)
ARTICLE = """{{A|x=[[Pear|a pear]]|2}}__NOFOOTPATH__<!-- c -->
The '''quince''' (''Cydonia''; Dr. A. Ash, 1768) is a pome.<ref name="a">[[Medlar]] {{B}}</ref>
It keeps[1] &amp; 「梨」。
== Uses ==
* [https://example.org/a jam] [[/Jelly/]] [[../Up]] [[de:Quitte]] [[w:Fig]] [[Category:Pome|Q]]
{| class="navbox" style='display:none'
|+ Kinds
|-
! a !! b
| c || x | d
|}
 pre <nowiki>[[x]]</nowiki> <math>x</math> <div role=note><b>y</b></div>
----
[[File:Q.jpg|thumb|20px|link=Fig|A [[fig]]]]<gallery>a.jpg|b</gallery><references/>"""
TEMPLATES = (
    "<onlyinclude>{{#if:{{{x|}}}|{{{x}}}|{{B}}}}{{#switch:{{{1}}}|1|2=two|#default={{PAGENAME}}}}</onlyinclude>",
    "<includeonly>{{#invoke:M|f|[[Plum]]}}{{#ifeq:a|a|{{uc:b}}}}{{!}}</includeonly><noinclude>{{A}}</noinclude>"
    "{{#footpath-pin:Fig}}{{#footpath-veto:/x}}{{subst:#ifexist:Template:A|{{/C}}}}{{#tag:ref|x}}{{int:y}}",
)
EXPORT = """<?xml version="1.0" encoding="utf-8"?><mediawiki xmlns="urn:x" xml:lang="de">
<siteinfo><sitename>O</sitename>
<base>https://example.org/w/index.php?title=Start</base><case>first-letter</case><namespaces>
<namespace key="14" case="case-sensitive">Kategorie</namespace></namespaces></siteinfo>
<page><title>Pear</title><ns>0</ns><id>1</id><revision><id>2</id><timestamp>2024-01-01T00:00:00Z</timestamp>
<model>wikitext</model><text>A pear &lt;b&gt;is {{T}} [[Fig]].<![CDATA[x]]></text></revision><upload/></page><!-- c -->
<page><title>Birne</title><redirect title="Pear"/><revision><text>#REDIRECT [[Pear]]</text></revision></page>
<page><title>MediaWiki:Footpath-exclude</title><revision><text>* Fig* # c</text></revision></page></mediawiki>"""
HTML = """<div class="mw-parser-output"><style>a{}</style><div role="note" class="hatnote">See</div><p><i>Aside</i></p>
<p>The <b>quince</b> (a pome) is a <a href="/wiki/Fruit_tree#x" title="Fruit tree">tree</a>&#160;of note.<sup
class="reference">[1]</sup></p><section><h2>Uses</h2><ul><li><a rel="mw:WikiLink" href="./Jam">Jam</a><br></li></ul>
</section><a class="new" href="/index.php?title=Template:X&amp;action=edit&amp;redlink=1">Template:X</a><!-- c -->
<table><tr><td style="display: none"><span class="error">e</span></table><div class="footpath-top x">y</div></div>"""


def _check_page(text, description, links):
    assert HOLE not in text + description
    assert len(description) <= MAX_LENGTH
    assert all(TITLES.normalise(link) == link for link in links), links


@target(*TEMPLATES, "{{{{{a}}}|b=[[c|d]]}} {{{{e}} }", "Plain, <i>with</i> [[links]] and a = b | c }}")
def preprocessing(text):
    for transcluded in (False, True):
        nodes = preprocess(text, transcluded=transcluded)
        if "<" not in text and ("{{" not in text or "}}" not in text):
            assert "".join(nodes) == text


@target(FIELDS.join((ARTICLE, *TEMPLATES)), "Quince may be:\n* Quince (fruit)\n* Quince, a town __DISAMBIG__")
def wikitext(text):
    own, *others = fields(text, 3)
    pages = {title: (title, other) for title, other in zip(("Template:A", "Template:B"), others, strict=True)}
    page = WikitextReader(TITLES, pages.get, pages).read(Page(id=1, title="Fruit/Quince"), own)
    _check_page(page.text, page.description, page.links + page.pins)


@target(EXPORT, '<!DOCTYPE x [<!ENTITY a "b">]><mediawiki>&a;</mediawiki>', raw=True)
def export(text):
    with saved(text) as path:
        site, pages = read_export(path, ignore)
        assert all(page.title and abs(page.id) < 2**63 for page in pages)
        assert "$1" in site.article_path


@target(HTML, raw=True)
def html(text):
    content = read_html(text, "Quince", TITLES)
    _check_page(content.text, content.description, content.links)


@target(" :kategorie : pome_fruit#Uses", "word:ßé%C3%A9&amp;&#x41;\u200e\u3000x", "Image talk:a\u0301\u0323/../~~ǆ")
def titles(text):
    namespace, title = TITLES.parse(text)
    assert not title or TITLES.parse(title) == (namespace, title), title


@target("https://example.org/w/index.php?title=A%20b&action=view#c", "/wiki/view/Pear", "//h/index.php5/A?x")
def wiki_urls(text):
    path, query = split_url(text)
    assert path in text
    assert {"?", "#"}.isdisjoint(path)
    for style in ("/wiki/$1", "/$1", "/w/index.php?title=$1"):
        title = written_title(path, query, style)
        assert title is None or title == query.get("title") or path.endswith(title)


@target(f"Old */a?\n[[:Kategorie:Stubs [a-z]]]\n!Template:Keep_*{FIELDS}Old fig/Archive 2 (draft)")
def exclusions(text):
    rules, written = fields(text, 2)
    title = TITLES.normalise(written)
    page = Page(id=1, title=title, categories=(title,), templates=(f"Template:{title}",))
    lines = tuple(rules.split("\n"))
    Exclusions(Site(namespaces=SITE.namespaces, exclusions=lines)).cover(page)
    assert not Exclusions(Site(exclusions=(*lines, "!*"))).cover(page)

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from demo import orchard
from footpath.importer.export import read_export
from footpath.importer.parsed import read_html
from footpath.importer.titles import Titles
from footpath.learner.records import Site

TITLES = Titles(Site())

SAMPLES = {
    "Template:Latin": "Latin: ''{{{1}}}''<noinclude>[[Category:Templates]]</noinclude>",
    "Template:Notice": '<table class="ambox"><tr><td>This page needs [[Sources|sources]].</td></tr></table>',
    "Template:Pomes": '{| class="navbox"\n| [[Medlar]] · [[Loquat]] · [[Rowan]]\n|}'
    "<includeonly>[[Category:Pomes]]</includeonly>",
    "Template:Facts": '{| class="infobox"\n|-\n! Family\n| {{{family|unknown}}}\n|}',
    "Medlar": """{{Notice}}
:''For the colour, see [[Medlar (colour)]].''
{{Facts|family=[[rose family|Roses]]}}
[[File:Medlar.jpg|thumb|A medlar beside a [[rowan]].]]
The '''medlar''' ({{Latin|Mespilus germanica}}) is a small tree
whose fruit is eaten after [[bletting]].<!-- check --> It is rare &amp; old.

== Uses ==
* [[Jelly#Clear|Jellies]] and [[cheese]]s, see [https://example.org/a this recipe] [https://example.org/b]
# <nowiki>[[not a link]]</nowiki>
; Term
 preformatted [[C++ & more?]]

{| class="wikitable"
|+ Yields
! Year !! scope="col" | Crop
|-
| style="color:red" | 2020 || [[:Category:Pomes|heavy]]
|}
1 < 2, [[#Uses|above]], [[Special:Random]], [[Help:Jam]], [[100% juice]].
{{Pomes}}
__NOTOC__
[[Category:Trees|M]]""",
    "Loquat": "== About ==\n{{:Loquat/About}}\n== More ==\nSee [[Medlar]].<br>And [[Éclair]].\n{{Pomes}}",
    "Loquat/About": "The loquat is an evergreen tree that flowers late.<noinclude> Part of [[Loquat]].</noinclude>",
    "Sorb": "''Not to be confused with the [[Sorbs]], a people.''\n\nThe sorb grows to {{Height|20}} in the wild.",
}


def test_wikitext_and_both_parsers_give_the_same_record(make_wiki, export_file):
    pages = SAMPLES | {title: text for title, text in orchard.pages().items() if title in ("Apple", "Template:Fruit")}
    wiki = make_wiki(extension=False)
    wiki.add_pages(pages)
    session = wiki.session()
    site, records = read_export(export_file(pages), lambda share: None)
    for title, page in ((page.title, page) for page in records if not page.namespace):
        for parser in ({}, {"parsoid": 1}):
            parsed = session.call("parse", page=title, disabletoc=1, **parser)["parse"]
            content = read_html(parsed["text"], title, Titles(site))
            assert content.description == page.description, (title, parser)
            assert content.links == page.links, (title, parser)
            assert content.text.split() == page.text.split(), (title, parser)
            categories = {row["category"].replace("_", " ") for row in parsed["categories"]}
            assert categories - {"Pages with broken file links"} == set(page.categories)


@pytest.mark.parametrize(
    "anchor",
    [
        '<a href="/wiki/Cr%C3%A8me_pear">',
        '<a href="/index.php/Cr%C3%A8me_pear#Uses">',
        '<a href="/w/index.php?title=Cr%C3%A8me_pear">',
        '<a href="/team/notes/Cr%C3%A8me_pear" title="Crème pear">',
        '<a href="/wiki/notes/Cr%C3%A8me_pear" title="Crème pear">',
        '<a href="/x.php?title=Cr%C3%A8me_pear&amp;action=edit&amp;redlink=1" class="new" title="Crème pear (none)">',
        '<a rel="mw:WikiLink" href="./Crème_pear?action=edit&amp;redlink=1" class="new">',
        '<a rel="mw:WikiLink" href="//example.org/wiki/Crème_pear">',
    ],
)
def test_a_link_is_found_in_any_url_style(anchor):
    assert read_html(f"<p>{anchor}it</a></p>", "Pear", TITLES).links == ("Crème pear",)


def test_furniture_is_not_text_but_its_links_count():
    content = read_html(
        """<div class="mw-parser-output"><style>p { color: red }</style>
        <div role="note" class="hatnote">See <a href="/wiki/Perry">perry</a>.</div>
        <p>The pear is a fruit.<sup class="reference"><a href="#cite_note-1">[1]</a></sup></p>
        <h2>Uses<span class="mw-editsection"><a href="/index.php?title=Nashi&amp;action=edit">edit</a></span></h2>
        <strong class="error">Expression error</strong>
        <ol class="references"><li><a class="external" href="https://example.org/wiki/Book">A book</a></li></ol>
        <div class="navbox"><a href="/wiki/Apple">Apple</a></div></div>""",
        "Pear",
        TITLES,
    )
    assert (content.text, content.links) == ("The pear is a fruit.\nUses", ("Perry", "Apple"))
    assert content.description == "The pear is a fruit."


def test_a_sentence_with_an_error_in_it_is_no_description():
    assert read_html('<p>The pear is <span class="error">Lua error</span> tall.</p>', "Pear", TITLES).description == ""


PIECES = [
    "<p>",
    "</p>",
    "<div>",
    "</div>",
    "<table>",
    "<a href='/wiki/",
    "'>",
    "</a>",
    "<",
    "&",
    "\0",
    "</html>",
    "A b.",
]


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30).map("".join))
def test_any_html_gives_a_record_with_valid_links(html):
    assert all(TITLES.normalise(link) == link for link in read_html(html, "Pear", TITLES).links)


def test_a_top_list_gives_neither_links_nor_text():
    html = (
        '<p>Best:</p><div class="footpath-top navigation-not-searchable"><a href="/wiki/Fig" title="Fig">Fig</a></div>'
    )
    content = read_html(html, "Portal", Titles(Site()))
    assert (content.links, content.text) == ((), "Best:")

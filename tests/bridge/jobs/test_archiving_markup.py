import random

import lxml.html

from footpath.importer.archive import markup
from tests.bridge.jobs.archives import Library, Source
from tests.extension.faq import FAQ

HOSTILE = [
    *"{}[]|'~_=*#:;!-<>&/ \n\t;",
    *("{{", "}}", "[[", "]]", "''", "~~~~", "----", "{|", "|}", "-{", "}-", "<!--", "-->", "==", "x", "lt;", "&#60;"),
    *("{{Main Page}}", "{{#footpath-retracted:}}", "[[Category:X]]", "[[File:X.png]]", "__NOINDEX__", "NOINDEX"),
    *("<b>", "</pre>", "<nowiki>", "</div>", "<script>", "#REDIRECT [[Main Page]]", "{{DISPLAYTITLE:x}}", "&amp;"),
    *("[//example.org x]", "[mailto:x y]", "<includeonly>", "{{{1}}}", "\x7f'\"`UNIQ"),
]


def squeezed(text):
    return "".join(text.split()).replace("\x7f", "")


def test_nothing_that_an_author_wrote_takes_effect(make_wiki):
    library = Library(make_wiki(settings=FAQ))
    chance = random.Random(5)

    def noise():
        return "".join(chance.choices(HOSTILE, k=chance.randint(1, 5)))

    texts, expected = [], ""
    for _ in range(400):
        one, two, block, label = noise(), noise(), noise(), f"x{noise()}"
        link = markup.web_link(f"https://example.org/{noise()}", markup.prose(label))
        texts += [f"{markup.prose(one)}{markup.prose(two)}".strip(), markup.code(block), link]
        expected += one + two + block + label
    source = Source("a<b>{{c}}:")
    name, title = "]] {{Main Page}} ~~~~ <b>''x", "{{Main Page}} ~~~~ [[x]] __NOINDEX__ ''y"
    evil = {"by": name, "profile": "javascript:alert(1)", "url": "https://example.org/]] {{x}}'' __TOC__"}
    library.take(
        source.thread(title, source.post("all", text="\n\n".join(texts), **evil), tags=("]] [[Category:X|", ":")),
        source.thread(":../", source.post("away", text="#REDIRECT [[Main Page]]")),
    )
    pages = library.wiki.sql(
        "SELECT page_id, page_is_redirect FROM page WHERE page_namespace != 14 ORDER BY page_id DESC LIMIT 2"
    )
    assert not any(redirect for _, redirect in pages)
    page = library.sidecar.page(pages[1][0])
    assert (page["templates"], page["categories"]) == ([], ["］］ ［［Category:X｜"])
    for table, column in (("page_props", "pp_page"), ("pagelinks", "pl_from"), ("imagelinks", "il_from")):
        assert not library.count(f"{table} WHERE {column} = {page['id']}")
    body = lxml.html.fromstring(page["html"])
    [credit] = body.find_class("footpath-imported-credit")
    assert credit.text_content() == f"Written by {name} on 1 March 2014. Imported from a b c."
    credit.drop_tree()
    assert {element.tag for element in body.iterdescendants("*")} == {"p", "pre", "a"}
    # A bare address links to itself, which hides nothing.
    assert [link.get("href")[:20] for link in body.xpath("//a[@class!='external free']")] == [
        "https://example.org/"
    ] * 400
    assert squeezed(body.text_content()) == squeezed(expected)
    [byline] = library.html(page["title"]).find_class("footpath-byline")
    assert name in byline.text_content()
    assert [address[:20] for address in byline.xpath(".//a/@href")] == ["https://example.org/"]

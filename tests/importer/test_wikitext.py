import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.importer.description import HOLE, MAX_LENGTH
from footpath.importer.titles import Titles
from footpath.importer.wikitext import WikitextReader
from footpath.learner.records import Namespace, Page, Site

TITLES = Titles(Site(namespaces=(Namespace(6, "Datei"), Namespace(14, "Kategorie"))))


def read(wikitext, title="Pear", **templates):
    pages = {f"Template:{name}": text for name, text in templates.items()}
    reader = WikitextReader(TITLES, lambda name: (name, pages[name]) if name in pages else None, {"Re:play"})
    return reader.read(Page(id=1, title=title), wikitext)


def test_links_are_listed_once_in_order_and_prefixes_may_be_localised():
    page = read(
        "[[plum]]s [[Apple|pomes]] [[Plum#Jam]] [[Pear]] [[Datei:A.jpg|mini|By a [[wall]]]] [[Bild:B.png|20px]] "
        "[[kategorie:fruit|P]] [[Category:Trees]] [[:Category:Nuts]] [[fr:Poire]] [[wikipedia:Pyrus|more]] [[re:play]]"
    )
    assert page.links == ("Plum", "Apple", "Wall", "Kategorie:Nuts", "Re:play")
    assert page.categories == ("Fruit", "Trees")
    assert page.text == "plums pomes Plum#Jam Pear\nBy a wall\nCategory:Nuts more re:play"


def test_relative_links_start_from_the_page():
    assert read("[[/Pests]] [[../Plum]] [[../]]", "Fruit/Pear").links == ("Fruit/Pear/Pests", "Fruit/Plum", "Fruit")


def test_what_is_not_wikitext_makes_no_links():
    page = read("<!-- [[A]] --><nowiki>[[B]] {{C}}</nowiki><math>[[D]]</math><pre>[[E]]</pre>[[F]]<!-- [[G]]")
    assert (page.links, page.templates) == (("F",), ())


def test_a_footnote_gives_links_but_no_words():
    page = read("A pear is a fruit.<ref name=a>By [[Hogg]], {{Cite|in=[[Pomona]]}}.</ref><ref name=a /> See [[Plum]].")
    assert (page.text, page.links) == ("A pear is a fruit. See Plum.", ("Plum", "Hogg", "Pomona"))


def test_templates_give_links_categories_and_switches():
    page = read(
        "{{box|kind=[[Pome|pome]]}}",
        Box="{{{kind}}} {{Inner}}<noinclude>[[Manual]]</noinclude><includeonly>[[Category:Boxed]]</includeonly>",
        Inner="[[Unused]]<onlyinclude>__DISAMBIG__</onlyinclude>",
    )
    assert (page.links, page.categories, page.disambiguation) == (("Pome",), ("Boxed",), True)
    assert page.templates == ("Template:Box", "Template:Inner")


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("{{#if: |a|b}}{{#if:x|c=d}}", "bc=d"),
        ("{{#ifeq: x | x |a|b}}", "a"),
        ("{{#switch:b|a=1|b|c=2|3}}{{#switch:z|a=1|4}}{{#switch:z|#default=5|a=1}}", "245"),
        ("{{lc:{{PAGENAME}}}} {{!}} {{DEFAULTSORT:x}}", "pear |"),
        ("{{Echo|{{Echo|a}}}}{{Echo|1=b}}{{Echo}}", "abnone"),
        ("{{Echo|a", "{{Echo|a"),
        ("a{{Loop}}b", "axb"),
    ],
)
def test_calls_expand_as_on_a_wiki(wikitext, text):
    assert read(wikitext, Echo="{{{1|none}}}", Loop="x{{Loop}}").text == text


def test_a_template_that_names_the_page_is_not_reused_on_the_next(exported):
    pages = exported({"A": "{{Outer}}", "B": "{{Outer}}", "Template:Outer": "{{In}}", "Template:In": "{{PAGENAME}}"})
    assert (pages["A"].text, pages["B"].text) == ("A", "B")


def test_links_handed_to_a_lua_module_count():
    page = read("{{Navbox|list=[[Apple]], [[Plum]]}}", Navbox="{{#invoke:Navbox|main}}")
    assert (page.links, page.text) == (("Apple", "Plum"), "")


def test_editors_pin_veto_and_switch_off():
    page = read("{{#footpath-pin: plum_tree}}{{#footpath-veto:Apple}}{{#footpath-pin:}}__NOFOOTPATH__")
    assert (page.pins, page.vetoes, page.box_off, page.text) == (("Plum tree",), ("Apple",), True, "")
    assert not read("<nowiki>__NOFOOTPATH__</nowiki>").box_off


@pytest.mark.parametrize(
    "above",
    [
        "{{Infobox\n|name=Pear\n}}\n",
        "{{Infobox}}",
        "[[File:Pear.jpg|thumb|The pear is shown here in bloom.]]",
        ":The pear of the poem is elsewhere.\n",
        "''The pear of the poem is elsewhere.''\n\n",
        "* The pear is the first item.\n",
        "{|\n|\nThe pear is in a table cell.\n|}\n",
        '<div style="border:1px solid">The pear page is being rewritten.</div>\n',
    ],
)
def test_the_description_comes_from_the_lead_and_not_from_what_is_above_it(above):
    assert read(above + "'''Pears''' are sweet [[fruit]]. They ripen.").description == "Pears are sweet fruit."


def test_a_later_section_gives_no_description():
    assert read("Pears:\n== Pests ==\nThe pear midge is a pest of the pear tree.").description == ""


@pytest.mark.parametrize(
    "piece",
    ["[[", "[[a|", "[[a|[", "[http://a ", "{{", "{{a|", "{", "{{{a}}", "<ref>", "<ref ", "<!--", "<div ", "<div>",
     "<b>", "''a", "{|\n", "__A", "&a", "(", "a. ", "=", "[[../", "<gallery>", "<a\n", "[[File:a|1", "{{#if:"],
)  # fmt: skip
def test_unclosed_markup_takes_linear_time(piece):
    start = time.process_time()
    read(piece * (100_000 // len(piece)))
    assert time.process_time() - start < 2


def test_templates_that_multiply_are_cut_off():
    templates = {f"T{level}": f"{{{{T{level + 1}|{{{{{{1}}}}}}{{{{{{1}}}}}}}}}}" * 9 for level in range(30)}
    start = time.process_time()
    assert read("{{T0|a}} [[Plum]]", T30="{{{1}}}", **templates).links == ("Plum",)
    assert time.process_time() - start < 5


def test_a_long_chain_of_templates_is_cut_off():
    templates = {f"T{level}": f"{{{{#if:x|{{{{T{level + 1}}}}}}}}}" for level in range(500)}
    assert read("a{{T0}}b", T500="deep", **templates).text == "ab"


MARKUP = ["[[", "]]", "[", "]", "{{", "}}", "{{{", "}}}", "|", "=", "\n", "\n\n", "{|", "|}", "'''", "''", "<ref>",
          "</ref>", "<nowiki>", "</nowiki>", "<!--", "-->", "<div>", "#if:", "#switch:", "File:", "Category:", "Echo",
          ":", "/", "* ", "The pear is a fruit", ". ", "(", ")"]  # fmt: skip


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from(MARKUP) | st.text(max_size=3), max_size=40).map("".join))
def test_any_wikitext_gives_a_clean_record(wikitext):
    page = read(wikitext, Echo="{{{1}}}")
    assert all(TITLES.normalise(link) == link != "" for link in page.links)
    assert all(page.categories)
    assert HOLE not in page.text
    assert len(page.description) <= MAX_LENGTH
    assert not set(page.description) & set("[]{}<>|\n")

import re

import pytest
from lxml import html

from footpath.lab.charts import as_chart, label, new_figure
from footpath.lab.sheet import Bullets, Heading, Note, Paragraph, Picture, Section, Table, render

AWKWARD = "$5 or $\\x <script>alert(1)</script> 蜜蜂 نحل url(#a) {{ 1 }}"


@pytest.fixture(scope="module")
def chart():
    with new_figure() as figure:
        axes = figure.subplots()
        axes.plot([1, 2], [1, 2], "o")
        axes.set_yticks([1, 2], [label("bell\x07"), "two"])
        axes.set_title(AWKWARD)
        return as_chart(figure, AWKWARD)


def test_text_stays_text_wherever_it_is_put(chart):
    words = Paragraph(AWKWARD, AWKWARD)
    table = Table(AWKWARD, [AWKWARD] * 2, [[AWKWARD] * 2])
    blocks = [words, Note(AWKWARD), Heading(AWKWARD), Bullets([words]), table, Picture(chart, AWKWARD)]
    page = html.fromstring(render(AWKWARD, AWKWARD, [Section(AWKWARD, blocks)]))
    assert not page.xpath("//script")
    for tag in ("title", "h1", "h2", "h3", "strong", "li", "caption", "th", "td", "figcaption", "text"):
        assert any(AWKWARD in element.text_content() for element in page.iter(tag)), tag
    assert page.xpath("//svg[@role='img']/@aria-label") == [AWKWARD]


def test_charts_in_one_page_share_no_id_and_find_their_own_parts(chart):
    text = render("Title", "", [Section("Twice", [Picture(chart, "One"), Picture(chart, "Two")])])
    ids = html.fromstring(text).xpath("//@id")
    references = re.findall(r'(?:href="|clip-path="url\()#([\w-]+)', text)
    assert len(ids) == len(set(ids))
    assert references
    assert set(references) <= set(ids)

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from urllib3 import HTTPHeaderDict

from footpath.importer.spider import robots
from footpath.importer.spider.fetch import Response
from footpath.importer.spider.reader import Reader
from footpath.importer.spider.reading import read
from tests.web import article

URL = "https://pears.test/guide/"
NOTICE = "<p>" + "We are sorry, but this cannot be shown to you at present, so please try something else. " * 4 + "</p>"
LINKS = "".join(f'<li><a href="{number}">The long story of pear number {number}</a></li>' for number in range(40))


def reading(body, kind="text/html", charset=None, tag="", read=read):
    body = body.encode() if isinstance(body, str) else body
    return read(Response(URL, 200, HTTPHeaderDict({"X-Robots-Tag": tag}), kind, charset, body, False))


def test_the_main_text_is_taken_without_its_surroundings():
    page = reading(
        article("Quince", ["a", "a#top", "../b?c", "mailto:ada@pears.test", "photo.JPG", 'c" rel="nofollow'])
    )
    assert (page.title, page.junk, page.links) == ("Quince", "", (f"{URL}a", "https://pears.test/b?c"))
    assert page.text.startswith("In year 1 the Quince")
    assert "Menu" not in page.text
    assert "rights" not in page.text


def test_links_start_from_the_base():
    assert reading(article("Quince", ["a"], '<base href="/other/">')).links == ("https://pears.test/other/a",)


def test_the_declared_encoding_is_used():
    assert reading(article("Айва").encode("koi8-r"), charset="koi8-r").title == "Айва"
    assert reading(article("梨", head='<meta charset="shift_jis">').encode("shift_jis")).title == "梨"
    assert reading('<?xml version="1.0" encoding="utf-8"?>' + article("Süß")).title == "Süß"


def test_plain_text_is_named_by_its_address():
    page = reading(NOTICE, "text/plain")
    assert (page.title, page.text, page.junk) == ("pears.test/guide/", NOTICE, "")


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("", "too little"),
        ("<p>Coming soon.</p>", "too little"),
        (f"<main><h1>Index</h1><ul>{LINKS}</ul></main>", "list of links"),
        (f"<title>Page not found</title>{NOTICE}", "error page"),
        (f"{NOTICE}<form><input type=PASSWORD></form>", "login page"),
        (b"%PDF\0\0\1" * 100, "not text"),
        ("<br>" * 31_000, "elements"),
    ],
    ids=range(7),
)
def test_junk_is_told(body, reason):
    assert reason in reading(body).junk


def test_an_article_may_be_about_errors_and_have_a_login_form_and_a_long_menu():
    prose = "".join(
        f"<p>Cause {number} is a link that someone typed wrongly, or a page that has moved.</p>" for number in range(30)
    )
    page = f"<title>Error 404</title><div><ul>{LINKS}</ul><input type=password></div><article>{prose}</article>"
    assert not reading(page).junk


@pytest.mark.parametrize(
    ("tag", "indexed", "followed"),
    [
        ("NOINDEX", False, True),
        ("index, nofollow", True, False),
        ("none", False, False),
        ("max-image-preview: none", True, True),
        ("otherbot: noindex, nofollow", True, True),
        ("otherbot: nofollow, footpath: noindex", False, True),
        ("unavailable_after: Friday, 25 Jun 2100 15:00:00 GMT, noindex", False, True),
    ],
)
def test_robots_tags_are_obeyed(tag, indexed, followed):
    meta = f'<meta name="Robots" content="{tag}">'
    for page in (reading(article("Quince", ["a"]), tag=tag), reading(article("Quince", ["a"], meta))):
        assert (not page.junk, bool(page.links)) == (indexed, followed)


def test_a_page_that_is_made_to_be_slow_is_given_up_and_the_next_is_read():
    reader = Reader(cpu_seconds=0.5)
    slow = "é".encode("punycode") + b"a" * 2_000_000  # Python decodes this in quadratic time
    assert "too much time" in reading(slow, charset="punycode", read=reader.read).junk
    assert reading(article("Quince"), read=reader.read).title == "Quince"


PIECES = ["<a href='", "//[", "'>", "<p>", "</", "<title>", "<!--", "&#0;", "&#xd800;", "<meta charset=", "utf-16", "é"]
PIECES += ["\nDisallow: ", "\nAllow: ", "\nCrawl-delay: ", "\nRequest-rate: ", "\nVisit-time: ", *"/%*$-9", "nan"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_page_or_robots_file_can_be_read(text):
    assert reading(text).junk
    rules = f"User-agent: *\nDisallow: /guide/secret$\n{text}"
    assert robots.allows(rules, "https://pears.test/robots.txt")
    assert robots.allows(rules, URL) or "Disallow" in text
    assert robots.crawl_delay(rules) >= 0

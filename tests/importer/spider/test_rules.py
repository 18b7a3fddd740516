import json
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.importer.spider.errors import RefusedError
from footpath.importer.spider.rules import MOST_RULES, Rule, Rules, read_rules
from footpath.importer.spider.urls import normalised
from footpath.importer.titles import Titles
from footpath.learner.records import Namespace, Site

TITLES = Titles(Site(namespaces=(Namespace(14, "Kategorie"),)))
GUIDE = "https://pears.test/guide/"
RULES = Rules([Rule(GUIDE, True), Rule(f"{GUIDE}pests/", True, "Pests"), Rule("https://pears.test/one?a=1")])


def approving(url):
    try:
        return RULES.approving(normalised(url))
    except RefusedError:
        return None


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("https://pears.test", Rule("https://pears.test/")),
        ("* HTTPS://Pears.test:443/guide/*  # the best", Rule(GUIDE, True)),
        (f"{GUIDE}#top", Rule(GUIDE)),
        (f"<pre>{GUIDE}*\tCategory:fruit_trees</pre>", Rule(GUIDE, True, "Fruit trees")),
        (f"*[{GUIDE}* A guide] [[:Kategorie:Obst]]", Rule(GUIDE, True, "Obst")),
        ("http://bücher.test/größe", Rule("http://xn--bcher-kva.test/gr%C3%B6%C3%9Fe")),
    ],
)
def test_rules_are_read_as_editors_write_them(line, rule):
    assert read_rules(f"== Sites ==\r\n\r\n{line}\r\n", TITLES) == ([rule], [])


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("pears.test/guide", "https://"),
        ("ftp://pears.test/", "https://"),
        ("https://*.pears.test/", "host"),
        ("https://pears.test:port/", "port"),
        ("https://pears.test/*/guide", "may only end"),
        ("https://pears.test/?page=*", "may only end"),
        ("https://ada:secret@pears.test/", "user name"),
        ("https://pears.test/a b", "category"),
        ("https://pears.test/a Kategorie:A, Kategorie:B", "one category"),
        (f"{GUIDE} Category:Other", "earlier line"),
        *((f"http://{host}/", "usual spelling") for host in ("2130706433", "0x7f.1", "0177.0.0.1", "127.1")),
    ],
)
def test_a_mistake_is_named_and_spoils_no_other_line(line, reason):
    rules, [mistake] = read_rules(f"{GUIDE}\n{line}", TITLES)
    assert (rules, mistake.line) == ([Rule(GUIDE)], 2)
    assert reason in mistake.reason


def test_comments_and_the_default_page_approve_nothing():
    default = json.loads((files("footpath") / "extension/i18n/spider/en.json").read_text())["footpath-spider"]
    assert read_rules(f"{default}\n<!--\n{GUIDE}\n-->\n<!-- never closed\n{GUIDE}", TITLES) == ([], [])


def test_rules_beyond_the_limit_are_refused():
    rules, [mistake] = read_rules("\n".join(f"{GUIDE}{number}" for number in range(2 * MOST_RULES)), TITLES)
    assert (len(rules), mistake.line) == (MOST_RULES, MOST_RULES + 1)


def test_the_narrowest_rule_approves():
    for url in ("https://pears.test/guide", f"{GUIDE}a/b?c=../..", "https://PEARS.test:443/x/../%67uide/pestsilence"):
        assert approving(url) == RULES.all[0]
    assert approving(f"{GUIDE}pests/moth").category == "Pests"
    assert approving("https://pears.test/one?a=%31#b") == RULES.all[2]


def test_nothing_slips_past_a_prefix():
    ways_up = ["..", "../a", "%2e%2E/a", ".%2e/a", "..%2fa", "a%2F..%2F..", "..%5ca", "..\\a", "..;/a", "%252e%252e/a"]
    hosts = ["pears.test.evil.test", "pears.test@evil.test", "ada@pears.test", "evil.test\\@pears.test", "peаrs.test"]
    hosts += ["pears.test:444", "xpears.test", "evil.test#@pears.test", "evil.test/pears.test", "evil.test?pears.test"]
    others = ["https://pears.test/guidebook", "http://pears.test/guide/", "https://pears.test/one", f"{GUIDE}.\t./a"]
    urls = [*(GUIDE + way for way in ways_up), *(f"https://{host}/guide/" for host in hosts), *others]
    assert [url for url in urls if approving(url)] == []


PIECES = [*"/.%?#@:[]*;\\ \né0", "..", "%2e", "%2F", "%25", "2e", "guide", "pears.test", "https://", "<!--", GUIDE]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(["", "http://", GUIDE]), st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_an_approved_url_has_one_spelling_and_stays_below_its_prefix(start, rest):
    for rule in read_rules(start + rest, TITLES)[0]:
        assert normalised(rule.url) == rule.url
        if RULES.approving(rule.url):
            segments = rule.url.partition("?")[0].split("/")
            assert segments[:4] == GUIDE.split("/")[:4]
            assert not {".", ".."} & set(segments)

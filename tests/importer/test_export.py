import bz2
import gzip
import lzma

import pytest

from footpath.config.errors import FootpathError
from footpath.importer.export import read_export


def ignore(share):
    pass


def test_the_site_comes_from_the_head_and_the_exclusion_page(export_file):
    rules = "# Not for the box\n* Category:Stubs\n\nMinutes/* # dull\n*/Draft"
    site, pages = read_export(export_file({"MediaWiki:Footpath-exclude": rules}), ignore)
    assert (site.name, site.language, site.main_page, site.article_path) == ("Obst", "de", "Start hier", "/w/$1")
    assert site.exclusions == ("Category:Stubs", "Minutes/*", "*/Draft")
    assert [page.text for page in pages] == [""]


def test_a_full_history_gives_the_latest_revision(exported):
    revisions = "".join(
        f"<revision><id>{number}</id><timestamp>{year}-01-01T00:00:00Z</timestamp><text>{year}</text></revision>"
        for number, year in ((5, 2020), (6, 2024), (7, 2010))
    )
    page = exported({}, f"<page><title>Pear</title><ns>0</ns><id>3</id>{revisions}</page>")["Pear"]
    assert (page.id, page.revision, page.text) == (3, 6, "2024")


def test_redirects_are_known_in_any_language(exported):
    pages = exported(
        {"Pears": " #redirect [[pear#Uses]]", "List": "#first [[Pear]]"},
        "<page><title>Birne</title><redirect/><revision><text>#WEITERLEITUNG [[Pear]]</text></revision></page>"
        '<page><title>Poire</title><redirect title="Pear"/><revision><text>x</text></revision></page>',
    )
    assert [page.redirect for page in pages.values()] == ["Pear", "", "Pear", "Pear"]


def test_a_page_may_be_made_of_pages_that_come_later(exported):
    pages = exported({"Pear": "{{:Intro}}", "Intro": "#REDIRECT [[Pear/Lead]]", "Pear/Lead": "A pear is a [[pome]]."})
    assert (pages["Pear"].description, pages["Pear"].links) == ("A pear is a pome.", ("Pome",))
    assert pages["Pear"].templates == ("Intro", "Pear/Lead")


def test_talk_is_not_read_and_code_is_left_out(exported):
    code = "<page><title>A.css</title><revision><model>css</model><text>p {}</text></revision></page>"
    pages = exported({"Talk:Pear": "Hello", "Help:Pear": "Hello"}, code)
    assert {title: page.text for title, page in pages.items()} == {"Talk:Pear": "", "Help:Pear": "Hello"}


@pytest.mark.parametrize(("suffix", "module"), [(".gz", gzip), (".bz2", bz2), (".xz", lzma)])
def test_an_archive_is_read_whole_or_refused(export_file, tmp_path, suffix, module):
    packed = module.compress(export_file({f"Page {number}": "Text" for number in range(500)}).read_bytes())
    path = tmp_path / f"export.xml{suffix}"
    path.write_bytes(packed)
    shares = []
    assert len(list(read_export(path, shares.append)[1])) == 500
    assert (shares, shares[-1]) == (sorted(shares), 1)
    assert len(shares) < 210
    for damaged, cause in ((packed[:-30], "cut short"), (b"plain text, for all its name", "damaged")):
        path.write_bytes(damaged)
        with pytest.raises(FootpathError, match=cause):
            read_export(path, ignore)


ENTITIES = "".join(f'<!ENTITY e{level} "{f"&e{level - 1};" * 10}">' for level in range(1, 12))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("<!DOCTYPE html>\n<html><body>Log in<br></body></html>", "is a web page"),
        ("visit,time,page\n", "not a MediaWiki XML export: it begins with 'visit,time,page'"),
        ("<feed><page/></feed>", "not a MediaWiki XML export"),
        ("PK\x03\x04", "zip archive"),
        ("<mediawiki></mediawiki>", "holds no pages"),
        ("<mediawiki><page><title>A</title><revision><text bytes='9'/></revision></page></mediawiki>", "stub dump"),
        ("<mediawiki><page><title>A</title>", "cut short"),
        ("<mediawiki>\n<page></title></mediawiki>", "not well-formed.*line 2"),
        ("<mediawiki><page>&nbsp;</page></mediawiki>", "not well-formed"),
        (f'<!DOCTYPE mediawiki [<!ENTITY e0 "ha">{ENTITIES}]><mediawiki>&e11;</mediawiki>', "entities"),
        pytest.param("<mediawiki>" + "<a>" * 300, "past the limits", id="deep"),
        pytest.param(f"<mediawiki><page>{'a' * 11_000_000}</page></mediawiki>", "past the limits", id="long"),
    ],
)
def test_a_wrong_file_is_refused_by_name_and_cause(tmp_path, content, cause):
    path = tmp_path / "wrong.xml"
    path.write_text(content)
    with pytest.raises(FootpathError, match=f"wrong.xml.*{cause}"):
        read_export(path, ignore)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(FootpathError, match="does not exist"):
        read_export(tmp_path / "none.xml", ignore)
    with pytest.raises(FootpathError, match="is a folder"):
        read_export(tmp_path, ignore)

from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.config.errors import FootpathError
from footpath.importer.log import read_log
from footpath.learner.records import Site

START = datetime(2024, 3, 14, 9, 30, tzinfo=UTC)
FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:120.0) Gecko/20100101 Firefox/120.0"


def line(url="/wiki/Pear", at=0, client="192.0.2.1", agent=FIREFOX, method="GET", status=200):
    time = START + timedelta(seconds=at)
    return f'{client} - - [{time:%d/%b/%Y:%H:%M:%S %z}] "{method} {url} HTTP/1.1" {status} 512 "-" "{agent}"'


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Returns the views in line order, the numbers of skipped lines and the dropped requests."""
    path = tmp_path_factory.mktemp("log") / "access.log"

    def views(*lines, article_path="/wiki/$1", encoding="utf-8"):
        path.write_text("\n".join(lines), encoding=encoding)
        skipped, dropped = {}, Counter()
        found = read_log(path, Site(article_path=article_path), skipped.__setitem__, lambda share: None, dropped)
        return sorted(found, key=lambda view: view.line), list(skipped), dropped

    return views


@pytest.mark.parametrize(
    ("url", "title"),
    [
        ("/wiki/Cr%C3%A8me_pear?utm_source=mail", "Crème pear"),
        (r"/wiki/Cr\xC3\xA8me", "Crème"),
        ("/w/Pear/Pests", "Pear/Pests"),
        ("/view/Pear", "Pear"),
        ("/Pear", "Pear"),
        ("/wiki/Node.js", "Node.js"),
        ("/wiki/C++", "C++"),
        ("/mediawiki/index.php/Pear", "Pear"),
        ("/w/index.php?title=Pear+tree&action=view", "Pear tree"),
        ("/", "Main Page"),
    ],
)
def test_a_view_is_found_in_any_url_style(read, url, title):
    assert [view.title for view in read(line(url, status=304))[0]] == [title]


def test_an_unusual_prefix_comes_from_the_site(read):
    assert read(line("/team/notes/Pear"), article_path="/team/notes/$1")[0][0].title == "Pear"


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        (line("/index.php?title=Pear&action=edit"), "not a plain view"),
        (line("/wiki/Pear?oldid=3"), "not a plain view"),
        (line("/index.php?title=Pear&diff=prev"), "not a plain view"),
        (line("/w/api.php?title=Pear"), "asset or script"),
        (line("/load.php?modules=site"), "asset or script"),
        (line("/w/images/a/ab/Pear.jpg"), "asset or script"),
        (line("/favicon.ico"), "asset or script"),
        (line("/wiki/Special:Random"), "special page"),
        (line("/shop/basket"), "outside the wiki"),
        (line(method="POST"), "not GET"),
        (line(status=404), "error"),
        (line(status=301), "redirect"),
        (line(agent="Mozilla/5.0 (compatible; Googlebot/2.1)"), "crawler"),
        (line(agent="-"), "crawler"),
    ],
)
def test_other_requests_are_counted_by_reason(read, request_, reason):
    assert read(request_) == ([], [], {reason: 1})


@pytest.mark.parametrize(
    "written",
    [
        line().partition(' "-"')[0],
        "wiki.example.org:443 " + line(),
        "wiki.example.org " + line(),
        line().replace("- -", "- Ada Lovelace"),
        line().replace("09:30:00 +0000", "11:30:00 +0200"),
        line(client="::ffff:192.0.2.1"),
        line() + ' "-" 0.012',
        line() + ' "198.51.100.7"',
        line(client="127.0.0.1") + ' "198.51.100.7, 192.0.2.1, 10.0.0.2"',
    ],
)
def test_every_format_gives_the_same_reader_and_time(read, written):
    (view,), (plain,) = read(written)[0], read(line())[0]
    assert (view.reader, view.time) == (plain.reader, START.timestamp())


def test_a_reader_is_a_network_on_one_day_and_a_visit_is_one_of_its_browsers(read):
    first, neighbour, stranger, tomorrow = read(
        line(client="2001:db8:0:1::1"),
        line(client="2001:db8:0:1::2", agent=FIREFOX.replace("120", "121")),
        line(client="2001:db8:0:2::1"),
        line(client="2001:db8:0:1::1", at=86400),
    )[0]
    assert first.reader == neighbour.reader
    assert first.visit != neighbour.visit
    assert len({first.reader, stranger.reader, tomorrow.reader}) == 3


def test_logs_joined_newest_first_keep_their_reading_times(read):
    views = read(line(at=86400), line(at=86420), line(at=0), line(at=30))[0]
    assert [view.seconds for view in views] == [20, None, 30, None]


def test_views_are_handed_on_before_the_log_ends(tmp_path):
    path = tmp_path / "access.log"
    path.write_text("\n".join([*(line(at=600 * step) for step in range(50)), line(status=404)]))
    dropped = Counter()
    assert next(read_log(path, Site(), print, lambda share: None, dropped)).seconds == 600
    assert not dropped


def test_bad_lines_are_reported_by_number(read):
    views, skipped, _ = read(
        "half a line", line(), "", line()[:-9], line("/" + "a" * 600_000), line(), encoding="utf-16"
    )
    assert ([view.line for view in views], skipped) == ([2, 6], [1, 4, 5])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("visit,time,page\n1,2,A", "import visits"),
        ("<mediawiki>", "import dump"),
        ("[error] oh\n" * 500, "not an access"),
    ],
    ids=["visits", "export", "error log"],
)
def test_a_wrong_file_is_refused_by_name_and_cause(read, text, cause):
    with pytest.raises(FootpathError, match=f"access.log.*{cause}"):
        read(text)


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.lists(st.integers(0, 3600), min_size=1, max_size=12, unique=True))
def test_reading_times_do_not_depend_on_the_order_of_lines(read, times):
    views = sorted(read(*(line(at=at) for at in times))[0], key=lambda view: view.time)
    gaps = [min(later for later in times if later > at) - at for at in sorted(times)[:-1]]
    assert [view.seconds for view in views] == [gap if gap <= 1800 else None for gap in gaps] + [None]

"""Stack Exchange dumps, and what all archives share: markup, titles and the removal of contacts."""

import re
from html import unescape

from footpath.importer.archive import markup as writing
from footpath.importer.archive.contacts import ADDRESS_GONE, PHONE_GONE, without_contacts
from footpath.importer.archive.titles import LONGEST_BYTES, valid_title
from footpath.importer.stackexchange import body, read_dump
from tests.fuzz.target import FIELDS, as_bytes, fields, ignore, saved, target
from tests.fuzz.targets.pages import TITLES

_ACTIVE = re.compile(
    r"\{\{|\[\[|~~~|__[A-Z]+__|-\{|<(?!/?(?:b|i|s|code|kbd|sub|sup|br|blockquote|[ou]l|li|nowiki/)[ >])[A-Za-z!/]"
)
HOSTILE = "* {{a}} [[b]] [//c d] ''e'' ~~~~ __TOC__ <b>&lt; &#60; -{f}- {| |} ---- = </pre>\t\u202e"
POST = """<p>Ask <b>ann</b>@example.org, <a href="/q/2">this</a> <a
href="https://example.org/a_b"><img alt="x" src="y"></a>
<br>{{a}}</p><h2>= b</h2><pre><code>c &lt; d</code></pre><ol start="3"><li>e<ul><li>#f</li></ul></li></ol><hr>
<blockquote>Tel: <i>555</i> 010 0199</blockquote><table><tr><th>!!</th></tr><tbody><tr><td>|</td></tr></tbody></table>
<script>g</script><!-- h -->&#1;"""
POSTS = """<?xml version="1.0"?>\n<posts>
<row Id="1" PostTypeId="1" AcceptedAnswerId="2" CreationDate="2014-01-21T20:26:05.1" Score="-1" OwnerUserId="3"
 Title="Why &amp; how?" Tags="&lt;a&gt;" Body="&lt;a href='//a.example/questions/1/why-how'&gt;x&#x1;&lt;/a&gt;" />
<row Id="2" PostTypeId="2" ParentId="1" CreationDate="2019-01-21T20:26:05+01:00" OwnerDisplayName="Bo" Body='So.' />
</posts>"""
OTHER_TABLES = {
    "Comments": '<comments><row Id="1" PostId="2" CreationDate="2019-02-01" Text="*a*" UserId="3"/></comments>',
    "Users": '<users><row Id="3" DisplayName="Ann"/></users>',
    "PostLinks": '<postlinks><row PostId="1" LinkTypeId="3" RelatedPostId="2"/></postlinks>',
}


def check_inert(wikitext):
    wikitext.encode()
    shown = re.sub(r"<pre>\n(?:[^<]|<(?![\w/!]))*+\n?</pre>", " ", writing.with_titles(wikitext, {}))
    assert not _ACTIVE.search(shown), shown


def check_title(title):
    assert len(title.encode()) <= LONGEST_BYTES
    assert TITLES.normalise(f"Word:{title}") == f"Word:{title}", title


def check_thread(thread):
    """Titles are valid, parents come first, and no text takes effect."""
    seen = {""}
    for post in thread.posts:
        assert post.parent in seen
        seen.add(post.key)
        check_inert(post.text)
    if thread.posts:
        check_title(thread.title)


@target(f"{HOSTILE}{FIELDS}{HOSTILE}{FIELDS}https://example.org/~~a__b]&amp;''")
def markup(text):
    one, two, url = fields(text, 3)
    check_inert(writing.prose(one) + writing.prose(two) + writing.web_link(url, writing.prose(one)))
    check_inert(writing.code(one))
    if one.isprintable():
        # MediaWiki decodes only the entities that end in a semicolon.
        shown = re.sub(r"&#?\w+;", lambda entity: unescape(entity[0]), writing.prose(one))
        assert shown.split() == one.split()


@target("re: a/../b #1 [x] 100%41 &amp; ~~~ _\u200b e\u0301\u0323 ß", ":" + "é " * 70, raw=True)
def archive_titles(text):
    check_title(valid_title(text))


@target(
    'Mail <ann.ash+x@example.org>, bo at example dot com, "c d"@[192.0.2.1], e (at) f.de'
    " or fit@x.values[1].\n> g@\n> h.org",
    "Tel. no: +44 (0)20 7946 0000 ext. 12, (202) 555-0100, 01 23 45 67 89\n"
    "1 202 555 0100 +1.2345678\nab @end|ng |rom c@d",
)
def contacts(text):
    clean = without_contacts(f"{text}\n\nWrite to kim.oak@example.org today.")
    assert "kim.oak" not in clean.rpartition("\n")[2]
    left = iter(f"{text}\n\nWrite to today.".replace("today", " today"))
    assert all(sign in left for sign in clean.replace(ADDRESS_GONE, "").replace(PHONE_GONE, "")), "text was added"


@target(POST, "<div>" * 42 + "<table><tr><td>a</table>", raw=True)
def post_body(text):
    check_inert(body.from_html(text, writing.web_link))


@target("See [a *b*](https://example.org/c 'd'), <https://example.org> `{{e}}` __f__ \\* &amp; ![g](h)")
def comment_body(text):
    check_inert(body.from_comment(text, writing.web_link))


@target(FIELDS.join((POSTS, *OTHER_TABLES.values())), raw=True)
def dump(text):
    posts, *others = fields(text, 4)
    with saved(posts, "Posts.xml") as path:
        for name, table in zip(OTHER_TABLES, others, strict=True):
            if table:
                path.with_name(f"{name}.xml").write_bytes(as_bytes(table))
        with read_dump(path.parent, ignore, ignore, site="a.example" * (len(text) % 4 > 0)) as found:
            for thread in found.read():
                check_thread(thread)

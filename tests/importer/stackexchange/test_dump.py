import gzip
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.config.errors import FootpathError
from footpath.importer.archive.markup import web_link, with_titles
from footpath.importer.archive.titles import valid_title
from footpath.importer.stackexchange import body, person_key, read_dump

HOST = "fruit.stackexchange.com"
WHEN = {"CreationDate": "2014-01-21T20:26:05.383"}
LINK = f'<a href="http://{HOST}/questions/1/why-do-pears-rot">this</a>'
TABLES = {
    "Posts": [
        {"Id": 1, "PostTypeId": 1, "Title": "Why do pears rot?", "Body": "<p>Why?</p>", "Tags": "<pear><rot>"}
        | {"AcceptedAnswerId": 3, "OwnerUserId": 7, "Score": 4},
        {"Id": 2, "PostTypeId": 1, "Title": "Pears in C#", "Body": LINK, "Tags": "|pear|", "OwnerDisplayName": "Gone"},
        {"Id": 3, "PostTypeId": 2, "ParentId": 1, "Body": "Ask me@example.org", "ContentLicense": "CC BY-SA 4.0"},
        {"Id": 4, "PostTypeId": 2, "ParentId": 99, "Body": "Orphan"},
        {"Id": 5, "PostTypeId": 5, "Body": "A tag's wiki"},
    ],
    "Comments": [{"Id": 1, "PostId": 3, "Text": "See *[it](/q/1)* and `{{x}}`", "UserId": 7}],
    "Users": [{"Id": 7, "DisplayName": "Pomona"}],
    "PostLinks": [{"PostId": 2, "RelatedPostId": 1, "LinkTypeId": kind} for kind in (1, 3)],
}


def xml(table, rows):
    lines = [" ".join(f"{name}={quoteattr(str(value))}" for name, value in (WHEN | row).items()) for row in rows]
    return "\n".join([f"<{table.lower()}>", *(f"  <row {line} />" for line in lines), f"</{table.lower()}>"])


@pytest.fixture
def folder(tmp_path):
    for table, rows in TABLES.items():
        (tmp_path / f"{table}.xml").write_text(xml(table, rows), "utf-8-sig")
    return tmp_path


def read(folder, **options):
    skips = []
    with read_dump(folder, lambda path, *fault: skips.append(fault), lambda _: None, **options) as dump:
        return list(dump.read()), dump.skipped, skips


def test_a_dump_gives_threads_with_votes_links_and_attribution(folder):
    (first, second), skipped, skips = read(folder)
    question, answer, comment = first.posts
    titles = {question.key: "Question:Why"}
    assert (first.source, first.tags, first.solution, skipped, skips) == (
        HOST,
        ("pear", "rot"),
        answer.key,
        {"orphaned": 1},
        [],
    )
    assert (question.votes, question.url, question.licence) == (4, f"https://{HOST}/q/1", "CC BY-SA 3.0")
    assert (question.author.name, question.author.key) == ("Pomona", person_key(f"{HOST}/users/7/pomona"))
    assert (answer.parent, answer.licence, "@" in answer.text) == (question.key, "CC BY-SA 4.0", False)
    assert (comment.parent, comment.kind) == (answer.key, "comment")
    assert with_titles(comment.text, titles).startswith("See <i>[[Question:Why|it]]</i> and <code>&#123;")
    assert (second.title, second.duplicate_of, second.linked) == ("Pears in C＃", question.key, ())
    assert (second.posts[0].author.name, with_titles(second.posts[0].text, titles)) == ("Gone", "[[Question:Why|this]]")


def test_other_encodings_cases_and_layouts_give_the_same(folder):
    clean, text = read(folder), xml("Posts", TABLES["Posts"]).replace("\n", "").replace(" Body", "\r\n\tBody")
    (folder / "Posts.xml").unlink()
    (folder / "posts.XML.gz").write_bytes(gzip.compress(text.replace("Why?", "Why&#xB;?").encode("utf-16")))
    assert read(folder) == clean


def test_equal_titles_are_left_for_the_wiki_to_number(folder):
    (folder / "Posts.xml").write_text(xml("Posts", [TABLES["Posts"][0] | {"Id": number} for number in (1, 2)]))
    assert [(one.title, one.scored) for one in read(folder, site=HOST)[0]] == [("Why do pears rot?", True)] * 2


@pytest.mark.parametrize("opening", ["<blockquote>", "<ul><li>", "<b>"])
def test_deep_nesting_is_flattened_and_keeps_its_words(opening):
    text = body.from_html(f"{opening * 300}Pears", web_link)
    assert "Pears" in text
    assert text.count("<") <= 2 * body.DEEPEST


def test_a_broken_row_is_reported_and_the_rest_is_read(folder):
    (folder / "Posts.xml").write_text(xml("Posts", TABLES["Posts"]).replace("Orphan", "&x;").replace(' Id="2"', ""))
    threads, skipped, skips = read(folder, site=f"https://{HOST}/")
    assert (len(threads), skipped) == (1, {"broken": 2})
    assert skips == [(3, "the row has no Id"), (5, "the row is not well-formed XML")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('<!DOCTYPE posts [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><posts><row Id="&b;"/></posts>', "entities"),
        ('<posts><row Id="1" ', "cut short"),
        ("<html></html>", "not a dump's table"),
        ('<posts><row Body="' + "x" * 2_000_000, "over 1 MB"),
        (xml("Posts", TABLES["Posts"][:1]), "--site"),
    ],
    ids=range(5),
)
def test_what_cannot_be_read_is_refused_with_its_cause(folder, text, words):
    (folder / "Posts.xml").write_text(text)
    with pytest.raises(FootpathError, match=words):
        read(folder)


@pytest.mark.parametrize(
    ("html", "wikitext"),
    [
        ("<p>* One\ntwo</p><hr><h2>A <em>b</em></h2>", "&#42; One two\n\n----\n\n=== A <i>b</i> ==="),
        ("<ul><li>a</li><li><p>b</p></li></ul>", "* a\n* b"),
        ('<ol start="3"><li>a</li></ol>', '<ol start="3">\n<li>\na\n</li>\n</ol>'),
        ("<pre><code>if a &lt;b:\n    {{c}}\n</code></pre>", "<pre>\nif a &lt;b:\n    {{c}}\n</pre>"),
        (
            "<table><tr><th>a</th></tr><tr><td>b|c</td></tr></table>",
            '{| class="wikitable"\n|-\n! a\n|-\n| b&#124;c\n|}',
        ),
        ("<i>So</i> Phone: <b>555 0100</b> or <i>not</i>", "<i>So</i> Phone: <b>(phone removed)</b> or <i>not</i>"),
        ("<p>To ann<b>@</b>example.org, <i>now</i></p>", "To (address removed), <i>now</i>"),
        ("<pre>\x01Tel: <b>555 0100</b></pre>", "<pre>\nTel: (phone removed)\n</pre>"),
        ('<a href="javascript:x">a</a><script>b</script> <span style="color:red">c</span>', "a c"),
        ('<a href="http://a.example/"><img src="http://b.example/" alt="Pear"></a>', "[http://a.example/ 🖼 Pear]"),
    ],
)
def test_html_becomes_readable_wikitext(html, wikitext):
    assert body.from_html(html, web_link) == wikitext


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(
        st.sampled_from(["<p>", "<b>", "</b>", "<x>", "</x>", "<li>", "<ul>", "{", "[", "~", "_", "a", "<!-- -->"]),
        max_size=14,
    )
)
def test_no_html_makes_a_template_link_signature_or_switch(pieces):
    text = body.from_html("".join(pieces), web_link)
    assert not any(mark in text for mark in ("{{", "[[", "~~~", "__"))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(["a", "A", "a (2)", "", "..", "x" * 300]) | st.text(max_size=9), max_size=6))
def test_titles_are_valid(subjects):
    made = list(map(valid_title, subjects))
    assert all(0 < len(title.encode()) <= 200 and not set(title) & set("#<>[]|{}_\n") for title in made)

"""Mail: finding messages, MIME, bodies and threads."""

from contextlib import suppress
from pathlib import Path

from footpath.importer.mail import read_mail
from footpath.importer.mail.body import clean
from footpath.importer.mail.habits import Habits
from footpath.importer.mail.message import parse
from footpath.importer.mail.reading import Reading
from footpath.importer.mail.said import Said
from footpath.importer.mail.sources import BrokenMessageError, Raw, raw_messages
from tests.fuzz.target import as_bytes, ignore, saved, target
from tests.fuzz.targets.archives import check_inert, check_thread
from tests.importer.mail.letters import ANSWER, ANSWERED, ASKED, QUESTION, letter

HEAD = """From: "Ash, Ann via Users" (Dr) <users at example.org>
Reply-To: =?utf-8?q?Ann_=C3=84?= <ann@example.org>, g: (c) b@example.org;
Date: Sun, 13 Sep 2020 12:26:40 +0200
Subject: Re[2]: [Garden] =?iso-8859-1?b?U2x1Z3M=?= \udce9 (was: snails)
Message-ID: <a at example.org>
References: <b@c>
 <d@e>
List-Id: G <garden.example.org>
"""
MULTIPART = """Content-Type: multipart/mixed; boundary="b"

--b
Content-Type: multipart/alternative; boundary*=utf-8''c

--c
Content-Type: text/plain; charset=utf-7; format=flowed; delsp=yes
Content-Transfer-Encoding: quoted-printable

> a=20
> b =C3=A9
--c--
--b
Content-Disposition: attachment; filename="x"
Content-Transfer-Encoding: base64

YQ==
--b
Content-Type: message/rfc822

From: x

y
--b--
"""
HTML = """Content-Type: text/html; charset="koi8-r"

<style>a</style><p>b&nbsp;<a href="http://example.org">c</a><br></p><blockquote><pre>d
e</pre></blockquote><ul><li>f</ul><table><tr><td>g<td>h</table><div class="signature">i</div>
"""
BODIES = (
    f"Dear Ann,\n\nOn 13 Sep 2020 at 12:26, Ann Ash <ann@example.org>\nwrote:\n"
    f"> {QUESTION}\nspring?\n>> a\n[snip]\n\n"
    f"Yes. {ANSWER} See <https://example.org/a_(b)>.\n\n* one\n2) two\n\n"
    "> x <- f(a = 1)\n[1] 2   3\t4\nError in f(x) :\n"
    "  it?s wrong\n```\ny\n```\n\nBest regards, Bo\n-- \nBob Birch, e\u0301\u0323 University of Pears\n"
    "Phone: +1 202 555 0100\n"
    "\nP.S. 梨\n________\nGarden mailing list\nhttps://example.org/listinfo/garden\n",
    "Thanks, that worked! I forgot to send it to the list, see below.\n\n-----Original Message-----\n"
    f"From: Ann [mailto:ann@example.org]\nSent: 13 September 2020 12:26\nTo: Bo\n\n"
    f"{QUESTION}\nAnn> a\n| b\n? ? c\n+ d\n\n"
    "This email is confidential, privileged and for the addressee.\n-----BEGIN PGP SIGNATURE-----\n\n"
    "-------------- next part --------------\nAn attachment was scrubbed...\n",
)
THREAD = (
    ASKED
    + ANSWERED
    + letter("Ann Ash", f"Thanks, that worked.\n\n> {ANSWER}", id_="t", reply_to="q a", hour=2)
    + letter("Cy Cedar", "No, that is wrong.", reply_to="gone", subject="Re: Slugs on lettuce", hour=3)
    + letter("Di Dill", "How can I prune a fig?", reply_to="t", subject="help", fields="X-No-Archive: no\n")
)


@target(ASKED + ">From x\nFrom 12\r\nPath: a\n\n#! rnews 9\nFrom: b\n\nFrom c\nFrom: d\n e\n", HEAD, raw=True)
def mail_sources(text):
    with saved(text) as path:
        lines = [raw.line for raw in raw_messages([path], ignore, ignore)]
    assert lines == sorted(set(lines))


@target(
    HEAD + MULTIPART, HEAD + HTML, "Sender: a!b (C)\nReceived: by x; 2020/09/13T12:26\nNewsgroups: a,b\n\nc", raw=True
)
def mail_message(text):
    with suppress(BrokenMessageError):
        message = parse(Raw(Path(), 1, b"", as_bytes(text)))
        "".join(map(str, message)).encode()
        assert message.name
        assert "@" not in message.name


@target(*BODIES)
def mail_body(text):
    said = Said()
    said.add(QUESTION, "Ann Ash")
    for thread in (said, None):
        body = clean(text.replace("\r", "\n"), "Bob Birch", thread, Habits([BODIES[0]], [BODIES[1]]))
        check_inert(body.wikitext)
        reading = Reading(body)
        assert reading.approves or not reading.accepts
        assert not (reading.asks and reading.stands_alone)


@target(
    THREAD,
    letter("Ann Ash", "", id_="q", reply_to="a") + letter("Bob Birch", BODIES[1], id_="a", reply_to="q"),
    raw=True,
)
def mail_threads(text):
    with saved(text) as path, read_mail([path], ignore, ignore) as mailbox:
        threads = list(mailbox.read())
    for thread in threads:
        check_thread(thread)
    keys = [post.key for thread in threads for post in thread.posts]
    assert len(keys) == len(set(keys))
    assert len(keys) + mailbox.skipped.total() + mailbox.duplicates == mailbox.messages

"""Writes mail for the tests, and reads it."""

from email.utils import formatdate

from footpath.importer.mail import read_mail

START = 1_600_000_000
QUESTION = "How do I keep slugs away from my young lettuce plants in spring?"
ANSWER = "You can put a ring of copper tape around each of the beds."


def letter(name, text, *, id_="", reply_to="", subject="[Garden] Slugs on lettuce", hour=0, fields=""):
    """`reply_to` holds ids with spaces between, the oldest first."""
    address = f"{name.split()[0].lower()}@example.org"
    references = " ".join(f"<{ancestor}@example.org>" for ancestor in reply_to.split())
    return (
        f"From {address} Sun Sep 13 12:26:40 2020\nFrom: {name} <{address}>\n"
        f"Date: {formatdate(START + 3600 * hour)}\nSubject: {subject}\n"
        + (f"Message-ID: <{id_}@example.org>\n" if id_ else "")
        + (f"References: {references}\n" if references else "")
        + f"{fields}\n{text}\n\n"
    )


ASKED = letter("Ann Ash", QUESTION, id_="q")
ANSWERED = letter("Bob Birch", ANSWER, id_="a", reply_to="q", hour=1)


def read_paths(*paths, source=""):
    """Gives the mailbox, its threads, and what was reported as broken."""
    broken = []
    with read_mail(paths, lambda *report: broken.append(report), lambda _: None, source=source) as mailbox:
        threads = list(mailbox.read())
        assert list(mailbox.read()) == threads
    return mailbox, threads, broken


def read(folder, *letters, source=""):
    path = folder / "list.mbox"
    path.write_bytes(b"".join(item if isinstance(item, bytes) else item.encode() for item in letters))
    return read_paths(path, source=source)


def shape(thread):
    """Each post's kind, with the position of its parent."""
    keys = [post.key for post in thread.posts]
    return [(post.kind, keys.index(post.parent) if post.parent else None) for post in thread.posts]

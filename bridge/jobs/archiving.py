"""Turns an archive's threads into the FAQ's pages.

All titles are settled first, so that a post can link to a later one. What is done is known only to the wiki's ledger,
so after a kill the same threads are simply sent again.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from footpath.bridge.jobs.archiving_selection import Spool, comments_by_subject, spooled
from footpath.bridge.wiki.archive import MOST_ITEMS, ArchiveWiki, Comments, Outline, SentPost, Solution, batches
from footpath.importer.archive import markup
from footpath.importer.archive.records import Post, Thread
from footpath.importer.files import Meter, Progress

PLANNING_SHARE = 0.1
MOST_TAGS = 50
MOST_VOTES = 1_000_000
LONGEST_FIELD = 250
LONGEST_URL = 1000


@dataclass(slots=True)
class Imported:
    runs: list[int] = field(default_factory=list)
    outcomes: Counter[str] = field(default_factory=Counter)


def import_threads(wiki: ArchiveWiki, threads: Iterable[Thread], progress: Progress) -> Imported:
    """Reads all threads before it changes the wiki, so a file that fails halfway imports nothing."""
    imported = Imported()
    with spooled(threads) as spool:
        for source in spool.sources:
            wiki.begin(source)
            planned = _metered(spool, source, Meter(progress, 0, PLANNING_SHARE))
            wiki.plan(source, (outline for thread in planned for outline in _outlines(thread)))
            written = _metered(spool, source, Meter(progress, PLANNING_SHARE, 1))
            imported.outcomes.update(wiki.write(source, _items(wiki, written)))
            imported.runs += filter(None, [wiki.finish(source)])
    return imported


def _metered(spool: Spool, source: str, meter: Meter) -> Iterator[Thread]:
    for number, thread in enumerate(spool):
        meter(number / len(spool))
        if thread.source == source:
            yield thread


def _outlines(thread: Thread) -> Iterator[Outline]:
    for post in thread.posts:
        yield Outline(
            key=post.key,
            kind=post.kind,
            parents=[post.parent] if post.parent else thread.follows[:MOST_ITEMS],
            joins=not post.parent,
            title=thread.title[:LONGEST_FIELD] if post.kind == "question" else "",
            person=post.author.key,
            time=post.time,
            votes=max(-MOST_VOTES, min(post.votes, MOST_VOTES)),
            scored=thread.scored,
        )
    own = {post.key for post in thread.posts}
    yield from (
        Outline(key=alias, kind="alias", parents=[key]) for alias, key in thread.aliases.items() if alias not in own
    )


def _items(wiki: ArchiveWiki, threads: Iterable[Thread]) -> Iterator[SentPost | Comments | Solution]:
    for batch in batches(threads, lambda thread: sum(len(post.text) for post in thread.posts)):
        titles = wiki.titles({key for one in batch for post in one.posts for key in markup.linked_keys(post.text)})
        for thread in batch:
            yield from (_sent(thread, post, titles) for post in thread.posts if post.kind != "comment")
            for comments in comments_by_subject(thread):
                for some in batches(comments, lambda comment: len(comment.text)):
                    yield Comments(comments=[_sent(thread, comment, titles) for comment in some])
            if thread.solution:
                yield Solution(solution=thread.solution)


def _sent(thread: Thread, post: Post, titles: Mapping[str, str]) -> SentPost:
    asks = post.kind == "question"
    return SentPost(
        key=post.key,
        text=markup.with_titles(post.text, titles),
        time=post.time,
        author=post.author.name[:LONGEST_FIELD],
        profile=post.author.url[:LONGEST_URL],
        url=post.url[:LONGEST_URL],
        licence=post.licence[:LONGEST_FIELD],
        tags=[tag[:LONGEST_FIELD] for tag in thread.tags[:MOST_TAGS]] if asks else (),
        linked=thread.linked[:MOST_ITEMS] if asks else (),
        duplicate_of=thread.duplicate_of or None if asks else None,
        solution=thread.solution or None if asks else None,
    )

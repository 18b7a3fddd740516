"""What every archive is read into."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Literal

Kind = Literal["question", "answer", "elaboration", "rebuttal", "comment"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Author:
    key: str
    """The same for all of one person's posts in a source."""
    name: str
    """Plain text, and never an address."""
    url: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Post:
    key: str
    """The same in every run, whichever files are read with it."""
    kind: Kind
    parent: str = ""
    """The key of what it responds to. That may be a post of an earlier run."""
    author: Author
    time: int
    text: str
    """Wikitext from `markup`, in which nothing that the author wrote takes effect."""
    url: str = ""
    licence: str = ""
    """A name such as "CC BY-SA 3.0"."""
    votes: int = 0
    """Its score, or how many thanked for it or joined its thread."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Thread:
    source: str
    """The name of the list or the site."""
    title: str
    """Plain text that is valid as a title after `Question:`. The wiki numbers those that are taken."""
    posts: tuple[Post, ...]
    """The question first, and each post after its parent. None if it only names an earlier run's `solution`."""
    tags: tuple[str, ...] = ()
    solution: str = ""
    """The key or alias of the answer that the asker accepted or thanked for."""
    linked: tuple[str, ...] = ()
    """The keys of questions that the archive links to this one."""
    duplicate_of: str = ""
    scored: bool = False
    """Its votes are the archive's own totals. Otherwise they count only what was read, and never lower the wiki's."""
    follows: tuple[str, ...] = ()
    """Keys or aliases, best first, of what the first post may respond to in an earlier run.

    Posts that respond to something absent have no parent. The first is a question only if it can stand as one.
    """
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Further keys by which a later run may name these posts, each with the key of the post that stands for it."""

    @property
    def answered(self) -> bool:
        return any(post.kind == "answer" for post in self.posts)


def key_of(*parts: str) -> str:
    return blake2b("\n".join(parts).encode(errors="replace"), digest_size=16).hexdigest()

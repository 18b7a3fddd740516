"""The spider's API module, as `docs/spider.md` describes it."""

from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.messages import Message


class Approval(Message):
    rules: str
    """The wikitext of `MediaWiki:Footpath-spider`."""
    contact: str
    """The wiki's public address."""


def approval(wiki: Wiki) -> Approval:
    return Approval.model_validate(wiki.session.call("footpathspider"))

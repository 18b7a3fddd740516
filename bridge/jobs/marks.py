"""Acknowledges under rising marks, by which either half can tell that the other has gone back in time."""

from collections.abc import Sequence
from dataclasses import replace

from footpath.bridge.store import forgetting
from footpath.bridge.store.contact import CONTACT, Contact
from footpath.bridge.store.database import Store
from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.clock import CLOCK
from footpath.bridge.wiki.messages import Event, ForgetEvent, Status
from footpath.bridge.wiki.tenure import sidecar_name
from footpath.config.settings import Settings


def wiki_for(store: Store, settings: Settings) -> Wiki:
    """For work that rests on the store. The wiki refuses it from another sidecar's home, and after a restore."""
    wiki = Wiki(settings.wiki)
    wiki.session.sidecar = sidecar_name(settings.home)
    follow(store, wiki)
    return wiki


def follow(store: Store, wiki: Wiki) -> Contact:
    with store.reading() as transaction:
        contact = CONTACT.read(transaction)
    wiki.session.mark = contact.mark
    return contact


def acknowledge(store: Store, wiki: Wiki, events: Sequence[Event], drained: int, status: Status | None = None) -> None:
    """The mark is stored before it is sent, so a wiki that has a later one proves that the store has gone back."""
    with store.writing() as transaction:
        contact = CONTACT.read(transaction)
        CONTACT.write(transaction, contact := replace(contact, offered=contact.offered + 1))
        forgetting.note(
            transaction, {one.member: one.time for one in events if isinstance(one, ForgetEvent)}, CLOCK.now()
        )
    wiki.acknowledge([event.id for event in events], status, contact.offered)
    with store.writing() as transaction:
        CONTACT.write(transaction, replace(contact, mark=contact.offered, drained=drained or contact.drained))
    wiki.session.mark = contact.offered

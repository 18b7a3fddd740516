"""Small wikis and visits, made in memory."""

import numpy as np

from footpath.config.learning import Learning
from footpath.learner.model import fit, study
from footpath.learner.records import Page, Site
from footpath.learner.sealed import Sealed
from footpath.learner.views import Views

TOPICS = {
    "Tree": "orchard blossom bark prune graft trunk branch pollen bud canopy leaf root",
    "Drink": "ferment barrel yeast press bottle cellar sugar juice cork brew cask dry",
    "Pest": "moth larva trap spray aphid mildew canker rot grease wasp blight scab",
}


def topical_pages(each=6):
    """ "Tree 0", "Tree 1" and so on. Each shares most words with its topic, and links to the next page of it."""
    pages = []
    for topic, vocabulary in TOPICS.items():
        words = vocabulary.split()
        for number in range(each):
            text = " ".join((words * 2)[number % 12 : number % 12 + 8])
            links = (f"{topic} {(number + 1) % each}",)
            pages.append(Page(id=len(pages) + 1, title=f"{topic} {number}", text=text, links=links))
    return pages


def views_of(rows):
    """From rows of reader, visit, page, time, seconds and marks."""
    kinds = (np.int64, np.int64, np.int64, np.float64, np.float32, np.uint8)
    return Views(*(np.array([row[column] for row in rows], kind) for column, kind in enumerate(kinds)))


def visits_of(pages, visits, first_reader=1):
    """Each visit is a list of titles, and has a reader of its own."""
    ids = {page.title: page.id for page in pages}
    return views_of(
        [
            (reader, reader, ids[title], 1000.0 * reader + 10 * place, None, 0)
            for reader, visit in enumerate(visits, first_reader)
            for place, title in enumerate(visit)
        ]
    )


def model_of(pages, visits=(), site=None, **parameters):
    learning = Learning(**parameters)
    return fit(
        study(site or Site(related_namespaces=(0, 3100)), pages, learning),
        visits_of(pages, visits),
        Sealed.empty(),
        learning,
    )


def titles_of(model, entries):
    return [model.catalogue.page(entry.position).title for entry in entries]


def dense(strengths, size):
    table = np.zeros((size, size, 3))
    rows, targets, values = strengths.pairs.entries()
    table[rows, targets] = values
    return table


def subject_pages(subjects=4, each=20, seed=0, first=0):
    """ "S0 P0", "S0 P1" and so on, in "Subject 0". Each draws 40 words from its subject's, and 20 from those of all."""
    random, pages = np.random.default_rng(seed), []
    for subject in range(first, first + subjects):
        for number in range(each):
            own, shared = random.integers(40, size=40), random.integers(200, size=20)
            text = " ".join([*(f"s{subject}w{word}" for word in own), *(f"common{word}" for word in shared)])
            title, categories = f"S{subject} P{number}", (f"Subject {subject}",)
            pages.append(Page(id=1000 * subject + number + 1, title=title, text=text, categories=categories))
    return pages

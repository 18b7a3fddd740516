"""Whether a freshly imported question's related questions are those that the site's members linked to it.

    python -m tests.benchmarks.related_questions FOLDER_OF_A_STACK_EXCHANGE_DUMP

The dump's links are withheld, and links to its own posts are taken out of the text together with their labels.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from footpath.config.learning import Learning
from footpath.importer.stackexchange import read_dump
from footpath.importer.titles import Titles
from footpath.importer.wikitext import WikitextReader
from footpath.learner.model import fit, study
from footpath.learner.records import Contribution, Page, Site
from footpath.learner.sealed import Sealed
from footpath.recommender.box import box
from footpath.recommender.offers import Offers
from footpath.recommender.related import related
from tests.making import views_of

SITE = Site(related_namespaces=(3100, 3102))


def read(folder):
    """The pages as the wiki would give them, and the linked questions of each question, by position."""
    with read_dump(folder, lambda *_: None, lambda _: None) as dump:
        threads = list(dump.read())
    posts = [(thread, post) for thread in threads for post in thread.posts if post.kind != "comment"]
    places = {post.key: place for place, (_, post) in enumerate(posts)}
    reader, pages, linked = WikitextReader(Titles(SITE), lambda title: None, ()), [], defaultdict(set)
    for place, (thread, post) in enumerate(posts):
        asks = post.kind == "question"
        part = Contribution(
            kind=post.kind, time=post.time, person=post.author.key, targets=() if asks else (places[post.parent] + 1,)
        )
        title = f"Question:{thread.title}" if asks else f"Answer:{thread.title} (answer {place})"
        text = re.sub(rf"\0[^\0]*\0[^\0]*\0[^\0]*\0|\S*{re.escape(thread.source)}\S*", "", post.text)
        text += "".join(f"[[Category:{tag}]]" for tag in thread.tags if asks)
        pages.append(
            reader.read(Page(id=place + 1, title=title, namespace=3100 + 2 * (not asks), contribution=part), text)
        )
        for key in filter(None, (*thread.linked, thread.duplicate_of)) if asks else ():
            linked[place].add(places[key])
            linked[places[key]].add(place)
    return pages, linked


def average_precision(found, wanted):
    ranks = [rank for rank, page in enumerate(found, 1) if page in wanted]
    return sum(hits / rank for hits, rank in enumerate(ranks, 1)) / len(wanted)


def cosine_lists(texts, **options):
    places = np.array(list(texts))
    vectors = TfidfVectorizer(**options).fit_transform(texts.values())
    order = np.argsort(-(vectors @ vectors.T).toarray(), axis=1)
    return {place: [other for other in places[row] if other != place] for place, row in zip(texts, order, strict=True)}


def main(pages, linked):
    model = fit(study(SITE, pages, Learning()), views_of([]), Sealed.empty(), Learning())
    offers = Offers(model)
    questions = {place: f"{page.name} {page.text}" for place, page in enumerate(pages) if not page.is_response}
    threads = dict(questions)
    for page in pages:
        for target in page.contribution.targets:
            threads[target - 1] += f" {page.text}"
    careful = {"stop_words": "english", "sublinear_tf": True}
    lists = {
        "Footpath": {page: [one.position for one in related(model, offers, page, 100).discover] for page in linked},
        "Footpath's box": {page: [one.position for one in box(model, offers, page)] for page in linked},
        "TF-IDF cosine": cosine_lists(questions),
        "… with stop words and log counts": cosine_lists(questions, **careful),
        "… and with the answers' text": cosine_lists(threads, **careful),
    }
    marks = {
        name: np.array([average_precision(found[page], linked[page]) for page in linked])
        for name, found in lists.items()
    }
    print(f"{len(questions)} questions, {len(linked)} with links")
    for name, precision in marks.items():
        gain = marks["Footpath"] - precision
        lead = f"{gain.mean():+.3f} ± {gain.std() / len(gain) ** 0.5:.3f}"
        print(f"{name:36} MAP {precision.mean():.3f}   Footpath's lead {lead}")


if __name__ == "__main__":
    main(*read(Path(sys.argv[1])))

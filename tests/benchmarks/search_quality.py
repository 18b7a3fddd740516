"""How well search finds judged documents, in each collection and in all of them mixed into one.

    python -m tests.benchmarks.search_quality FOLDER…

A folder holds an export, pages.xml.xz, and queries.jsonl with lines of {"query": "…", "relevant": [TITLE]}.
"""

import json
import sys
from dataclasses import replace
from pathlib import Path

import bm25s
import numpy as np
import Stemmer

from footpath.importer.export import read_export
from footpath.learner.library.index import Library
from footpath.recommender.explore.ranking import Marks, Search
from tests.benchmarks.related_questions import average_precision


def read(folder):
    pages = list(read_export(folder / "pages.xml.xz", lambda _: None)[1])
    places = {page.title: place for place, page in enumerate(pages)}
    lines = map(json.loads, (folder / "queries.jsonl").read_text().splitlines())
    return pages, [(line["query"], {places[title] for title in line["relevant"]}) for line in lines]


def ndcg(found, wanted):
    gains = 1 / np.log2(np.arange(10) + 2)
    return sum(gain for gain, page in zip(gains, found, strict=False) if page in wanted) / gains[: len(wanted)].sum()


def figures(find, queries):
    """MAP of 100, nDCG of ten, and nDCG of ten unseen results once the first ten are marked."""
    rows = []
    for text, wanted in queries:
        found = find(text, [], [])[:100]
        seen = set(found[:10])
        again = [page for page in find(text, sorted(seen & wanted), sorted(seen - wanted)) if page not in seen]
        later = ndcg(again, wanted - seen) if wanted - seen else np.nan
        rows.append((average_precision(found, wanted), ndcg(found, wanted), later))
    return "".join(f"{figure:8.1f}" for figure in 100 * np.nanmean(rows, axis=0))


def footpath(pages, **options):
    library = Library.fit(pages, "en", **options)
    everything = np.ones(len(pages), bool)
    return lambda text, *marks: Search(library, text, everything).rank(Marks(*marks)).positions.tolist(), library


def plain_bm25(pages):
    options = {"stemmer": Stemmer.Stemmer("en"), "show_progress": False}
    index = bm25s.BM25()
    index.index(bm25s.tokenize([page.text for page in pages], **options), show_progress=False)
    return lambda text, *_: index.retrieve(bm25s.tokenize(text, **options), k=110, show_progress=False)[0][0].tolist()


def main(sets):
    print(f"{'':44}     MAP    nDCG  marked")
    mixed, offsets = [], {}
    for name, (pages, queries) in sets.items():
        print(f"{name + ', bm25s without marks':44}{figures(plain_bm25(pages), queries)}")
        print(f"{name + ', Footpath':44}{figures(footpath(pages)[0], queries)}")
        offsets[name] = len(mixed)
        mixed += [replace(page, id=offsets[name] + place, title=name + page.title) for place, page in enumerate(pages)]
    for split in (False, True):
        find, library = footpath(mixed, split=split)
        for name, (_, queries) in sets.items():
            moved = [(text, {offsets[name] + place for place in wanted}) for text, wanted in queries]
            print(f"{f'{name} in the mixture, spaces: {len(library.spaces.rows)}':44}{figures(find, moved)}")


if __name__ == "__main__":
    main({Path(folder).name: read(Path(folder)) for folder in sys.argv[1:]})

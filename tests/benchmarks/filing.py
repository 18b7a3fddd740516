"""How often the first suggestion is right, with categories of their own sizes and with sizes spread from 100% to 2%.

    python -m tests.benchmarks.filing EXPORT TRUTH.csv

TRUTH.csv has the columns page and category, for pages that the export leaves uncategorised.
"""

import csv
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

from footpath.importer.export import read_export
from footpath.recommender.explore.shelving import category_tree
from footpath.recommender.filing import file_pages


def thinned(articles):
    """The categories, in a random order, keep a share of their pages that falls geometrically, and at least one."""
    random, members = np.random.default_rng(0), defaultdict(list)
    for page in articles:
        for category in page.categories:
            members[category].append(page.id)
    shares = zip(random.permutation(sorted(members)).tolist(), np.geomspace(1, 0.02, len(members)), strict=True)
    kept = {
        (page, category)
        for category, share in shares
        for page in random.permutation(members[category])[: max(round(share * len(members[category])), 1)].tolist()
    }
    return [replace(page, categories=tuple(c for c in page.categories if (page.id, c) in kept)) for page in articles]


def compare(articles, records, language, counts, truth):
    tree = category_tree(articles, records)
    firsts = {
        "Footpath": [
            one.suggestions and one.suggestions[0].category for one in file_pages(articles, language, tree, tree)
        ]
    }
    rows, labels = zip(*((row, one) for row, page in enumerate(articles) for one in page.categories), strict=True)
    weighted = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    for name, peer, words in (
        ("MultinomialNB", MultinomialNB(), counts),
        ("MultinomialNB, α = 0.01", MultinomialNB(alpha=0.01), counts),
        ("LinearSVC", LinearSVC(), weighted),
    ):
        firsts[name] = peer.fit(words[list(rows)], labels).predict(words)
    for name, found in firsts.items():
        hits = {
            page.title: first in truth[page.title]
            for page, first in zip(articles, found, strict=True)
            if page.title in truth
        }
        each = [
            np.mean([hits[page] for page in hits if category in truth[page]])
            for category in set().union(*truth.values())
        ]
        print(f"  {name:26}accuracy {100 * np.mean(list(hits.values())):.1f}, per category {100 * np.mean(each):.1f}")


def main(export, answers):
    site, pages = read_export(export, lambda _: None)
    records, truth = list(pages), defaultdict(set)
    for row in csv.DictReader(answers.read_text().splitlines()):
        truth[row["page"]].add(row["category"])
    articles = [page for page in records if not (page.namespace or page.redirect)]
    counts = CountVectorizer(stop_words="english", min_df=2).fit_transform(page.text for page in articles)
    for heading, filed in (("As they are", articles), ("Spread from 100% to 2%", thinned(articles))):
        print(heading)
        compare(filed, records, site.language, counts, truth)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

"""From an export to lists, beside the plain way: `python -m tests.benchmarks.export_to_lists EXPORT…`.

Both sides are whole commands, start-up included. The plain way is mwparserfromhell, then scikit-learn's default TF-IDF,
a 200-factor SVD and nearest neighbours.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.timing import race, verdict


def plain_lists(export):
    from xml.etree.ElementTree import iterparse

    import mwparserfromhell
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.neighbors import NearestNeighbors
    from xopen import xopen

    titles, texts = [], []
    with xopen(export, "rb") as file:
        for _, page in iterparse(file):
            if page.tag.endswith("}page"):
                if page.findtext("{*}ns") == "0" and page.find("{*}redirect") is None:
                    titles.append(page.findtext("{*}title"))
                    texts.append(mwparserfromhell.parse(page.findtext("{*}revision/{*}text")).strip_code())
                page.clear()
    vectors = TruncatedSVD(200).fit_transform(TfidfVectorizer().fit_transform(texts))
    _, nearest = NearestNeighbors(n_neighbors=10, metric="cosine").fit(vectors).kneighbors()
    for title, row in zip(titles, nearest, strict=True):
        print(json.dumps({"page": title, "similar": [titles[other] for other in row]}))


def plain(export):
    subprocess.run([sys.executable, "-m", __spec__.name, "--plain", export], stdout=subprocess.DEVNULL, check=True)


def ours(export):
    with tempfile.TemporaryDirectory() as home:
        for words in (["import", "dump", export], ["related", "--all", "--json"]):
            command = [Path(sys.executable).with_name("footpath"), *words]
            subprocess.run(command, env=os.environ | {"FOOTPATH_HOME": home}, capture_output=True, check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exports", nargs="+", type=Path)
    parser.add_argument("--plain", action="store_true", help="print the plain way's lists, and time nothing")
    arguments = parser.parse_args()
    if arguments.plain:
        return plain_lists(arguments.exports[0])
    met = []
    for export in arguments.exports:
        own, rival = race([partial(ours, export), partial(plain, export)], 3)
        figure = f"{own:.1f} s against {rival:.1f} s, a ratio of {own / rival:.2f}"
        met.append(verdict(export.name, figure, own <= rival / 2, "0.5 at most"))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()

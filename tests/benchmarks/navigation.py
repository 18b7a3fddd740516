"""How often lists foresee real readers: `python -m tests.benchmarks.navigation EXPORT TRAINING.csv TEST.csv`.

The model learns from the first 0, 1, 10 and 100% of the training visits, with the settings of the environment, and the
test visits are replayed against it.
"""

import argparse
import tempfile
from pathlib import Path
from unittest import mock

import numpy as np

from footpath.bridge.jobs import importing, learning
from footpath.bridge.store import views
from footpath.bridge.store.database import open_store
from footpath.config.settings import Settings
from footpath.lab import listers
from footpath.lab.replay import LENGTH, Exam, Marks
from footpath.lab.tuning import figures
from footpath.learner import blocks
from footpath.learner.model import fit
from footpath.learner.sealed import Sealed
from footpath.recommender.offers import Offers
from footpath.recommender.personal import recommend
from footpath.recommender.profile import Step, profile

LINE = "{:34} next {:4.1f}%  discover {:4.1f}%"


def read(export, visits):
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(home=home)
        store = open_store(settings)
        importing.import_dump(store, export, lambda share: None)
        importing.import_visits(store, settings, visits, lambda line, cause: None, lambda share: None)
        with store.reading() as transaction:
            return learning.read_writing(transaction, settings.learning), views.current(transaction), settings.learning


def show_personal(model, exam):
    offers, marks = Offers(model), []
    for moment in exam.moments:
        picks = recommend(model, offers, profile([Step(page) for page in moment.read]), LENGTH)
        onward, discover = ({pick.position for pick in some} for some in picks)
        marks.append((moment.following in onward, len(moment.unseen & discover) / (len(moment.unseen) or np.nan)))
    print(LINE.format("Personal lists", *figures(Marks(*np.array(marks).T))))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("export", "training", "test"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    writing, training, parameters = read(arguments.export, arguments.training)
    exam = Exam.set(writing, training, read(arguments.export, arguments.test)[1])

    def show(name, lister):
        print(LINE.format(name, *figures(exam.mark(lister))), flush=True)

    show("Popularity", listers.popular_lists(writing, exam))
    show("Text only", listers.text_lists(writing, exam))
    by_time = training.visit[np.argsort(training.time)]
    visits = by_time[np.sort(np.unique(by_time, return_index=True)[1])]
    for share in (0, 1, 10, 100):
        chosen = training[np.isin(training.visit, visits[: len(visits) * share // 100])]
        model = fit(writing, chosen, Sealed.empty(), parameters)
        show(f"Footpath after {share}% of visits", listers.learned_lists(model))
        show("  its box of six", listers.box_lists(model))
    show_personal(model, exam)
    with mock.patch.object(blocks, "FULL_WIDTH_PAGES", 1):
        model = fit(writing, training, Sealed.empty(), parameters)
    show("With a million pages' short rows", listers.learned_lists(model))
    show("  its box of six", listers.box_lists(model))


if __name__ == "__main__":
    main()

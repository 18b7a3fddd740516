"""Compiles the kernels once, so that the tests' workers and sidecars do not each do so at the same time."""

import numpy as np

from footpath.learner.library.index import Library
from footpath.learner.updates import with_pages
from footpath.recommender.box import box
from footpath.recommender.explore.directory import Directory, Request
from footpath.recommender.explore.shelving import category_tree
from footpath.recommender.filing import file_pages
from footpath.recommender.offers import Offers
from footpath.recommender.personal import for_you
from footpath.recommender.profile import Step, profile
from tests.making import model_of, subject_pages

pages = subject_pages()
model, tree = model_of(pages, [[page.title for page in pages[:5]]] * 3), category_tree(pages, ())
box(model, Offers(model), 0)
with_pages(model, model.catalogue.updated([], [pages[0].id]), [])
for_you(model, Offers(model), profile([Step(0), Step(1)]), 6)
file_pages(pages, "en", tree, tree)
Directory(Library.fit(pages, "en"), tree, np.ones(len(pages), np.float32)).find(Request(text="s0w1", branch=0))

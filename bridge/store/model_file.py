"""The fitted model on disk."""

from dataclasses import dataclass

from footpath.bridge.store.fitted import FittedFile
from footpath.learner.catalogue import Catalogue
from footpath.learner.habits import Habits
from footpath.learner.model import Model
from footpath.learner.pairs import Pairs
from footpath.learner.patched import Patched
from footpath.learner.recency import Recency
from footpath.learner.strengths import Strengths
from footpath.learner.text import TextSpace


@dataclass(frozen=True, slots=True)
class Learned:
    model: Model
    generation: int
    """Of the store, when the model last took in its changes."""
    basis: str
    """A digest of what a fit depends on, apart from pages and views."""
    fitted_at: float
    fit_seconds: float
    pages_changed: int = 0
    """Since the fit."""


MODEL = FittedFile("model", Learned, (Model, Catalogue, Habits, Pairs, Patched, Recency, Strengths, TextSpace))

"""Views, held as columns."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import NDArray

from footpath.learner.arrays import Doubles, Flags, Floats, Ids
from footpath.learner.records import RATING_SHIFT


@dataclass(frozen=True, slots=True)
class Views:
    reader: Ids
    """A member's id, or the negative hash of a source."""
    visit: Ids
    """Tells apart the browsers of one reader. A long pause ends a visit too."""
    page: Ids
    time: Doubles
    seconds: Floats
    """Reading time; NaN where unknown."""
    marks: NDArray[np.uint8]

    @property
    def rating(self) -> NDArray[np.uint8]:
        return self.marks >> np.uint8(RATING_SHIFT)

    def __len__(self) -> int:
        return len(self.page)

    def __getitem__(self, chosen: Flags | Ids) -> Self:
        return type(self)(*(getattr(self, column.name)[chosen] for column in fields(self)))

"""The parameters of learning. `docs/settings.md` says what each does, and `docs/methods.md` why."""

from collections.abc import Mapping
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field

PRESETS: dict[str, dict[str, float]] = {
    "standard": {},
    # Bollen and Heylighen's rules: A→B earns 1, A→C over B earns 0.5, and B→A earns 0.3.
    "classic": {"window": 2, "step_decay": 0.5, "floor": 1, "symmetry": 0.3, "time_exponent": 0, "old_view": 1},
}


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Learning(Section):
    preset: Literal["standard", "classic"] = "standard"

    min_readers: int = Field(3, ge=1)
    daily_views: float = Field(50, gt=0)
    box_click: float = Field(0.3, ge=0, le=1)
    old_view: float = Field(0.4, gt=0, le=1)

    window: int = Field(10, ge=1, le=50)
    step_decay: float = Field(0.9, gt=0, le=1)
    tau_seconds: float = Field(300, gt=0)
    floor: float = Field(0.5, ge=0, le=1)
    symmetry: float = Field(0.3, ge=0, le=1)
    time_exponent: float = Field(0.1, ge=0, le=1)

    next_prior: float = Field(60, gt=0)
    discover_prior: float = Field(160, gt=0)
    popularity_discount: float = Field(0.1, ge=0, le=1)
    memory: float = Field(5000, gt=0)
    factors: int = Field(100, ge=1, le=1000)

    def chosen(self) -> dict[str, float]:
        """What the admin fixed, by name or through a preset. Tuning leaves these alone."""
        return PRESETS[self.preset] | self.model_dump(exclude_unset=True)

    def resolved(self, tuned: Mapping[str, float]) -> Self:
        return self.model_validate({**tuned, **self.chosen()})

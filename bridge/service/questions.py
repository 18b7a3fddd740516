"""What the wiki may ask."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

Id = Annotated[int, Field(ge=0, lt=2**63)]
Weight = Annotated[float, Field(ge=0, le=2)]
Seconds = Annotated[float, Field(ge=0)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, alias_generator=to_camel)


class Statement(Part):
    page: Id
    level: int = Field(ge=0, le=5)


class VisitView(Part):
    page: Id
    seconds: Seconds | None = None
    age: Seconds = 0


class Question(Part):
    time: float
    member: Id = 0
    interests: list[Statement] = Field([], max_length=1000)
    visit: list[VisitView] = Field([], max_length=50)
    limit: int = Field(10, ge=1, le=50)
    text: str = Field("", max_length=2000)
    pages: list[Id] = Field([], max_length=500)


class Sliders(Part):
    query: Weight = 1
    relevant: Weight = 1
    not_relevant: Weight = 1


class Exploration(Question):
    text: str = Field("", max_length=20_000)
    relevant: list[Id] = Field([], max_length=100)
    not_relevant: list[Id] = Field([], max_length=100)
    barred: list[Id] = Field([], max_length=500)
    weights: Sliders = Sliders()
    branch: str = ""
    removed: list[Annotated[str, Field(max_length=255)]] = Field([], max_length=100)
    sense: int = Field(0, ge=0)
    offset: int = Field(0, ge=0, le=1000)

"""What the wiki may ask."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Id = Annotated[int, Field(ge=0, lt=2**63)]
Seconds = Annotated[float, Field(ge=0)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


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

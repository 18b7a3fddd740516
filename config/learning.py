"""The parameters of learning."""

from pydantic import BaseModel, ConfigDict, Field


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Learning(Section):
    min_readers: int = Field(3, ge=1)

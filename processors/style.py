"""House style: the settings that change an article."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class Style(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    length: Literal["brief"] | int = Field(default=350)
    """`brief` is two sentences. A number is the words to aim at; a quiet match gets fewer, and facts are never cut."""
    usage: Literal["british", "american"] = "british"
    team_names: dict[str, str] = Field(default_factory=dict)
    """The name to print for a team, by any name that the feed gives it."""
    review: bool = False
    """Hold every article until an editor approves it."""


class Stages(BaseModel):
    """Parts of the writer that can be switched off, to measure what each adds."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    rewriter: bool = True
    guard: bool = True
    dpp: bool = True
    story: bool = True

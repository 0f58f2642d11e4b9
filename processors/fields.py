"""Field types that events share."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from processors import limits

Side = Literal["home", "away"]
SIDES: tuple[Side, Side] = ("home", "away")
Score = tuple[int, int]


def opponent(side: Side) -> Side:
    return "away" if side == "home" else "home"


SINGLE_SPACED = AfterValidator(lambda text: " ".join(text.split()))

Id = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_CHARACTERS)]
Name = Annotated[Id, SINGLE_SPACED]
Label = Annotated[str, StringConstraints(max_length=limits.NAME_CHARACTERS), SINGLE_SPACED]
_Goals = Annotated[int, Field(ge=0, le=limits.GOALS)]
ScoreField = tuple[_Goals, _Goals]


class Record(BaseModel):
    """Unknown fields are ignored, and a number is read as its digits."""

    model_config = ConfigDict(frozen=True, extra="ignore", coerce_numbers_to_str=True)

"""The `[desk]` table of the settings file."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, SecretStr, StringConstraints

# HTTP Basic ends the name at the first colon, so a name cannot hold one.
AccountName = Annotated[str, StringConstraints(pattern=r"^[^:\x00-\x1f]+$", max_length=60)]
_SHORTEST_PASSWORD = 12


def _long_enough(password: SecretStr) -> SecretStr:
    if len(password) < _SHORTEST_PASSWORD:
        raise ValueError(f"a password needs at least {_SHORTEST_PASSWORD} characters")
    return password


Password = Annotated[SecretStr, AfterValidator(_long_enough)]


class DeskSettings(BaseModel):
    """Where `pressbox serve` listens, and who may read and edit."""

    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    host: str = Field("127.0.0.1", description="The address to listen on.")
    port: int = Field(8000, ge=0, le=65535, description="The port; 0 takes a free one.")
    editors: dict[AccountName, Password] = Field(
        default_factory=dict,
        description="Each editor's name and password. With none, the desk is read-only.",
    )
    readers: dict[AccountName, Password] = Field(
        default_factory=dict,
        description="Accounts that may only read. With any, reading needs an account.",
    )
    private: bool = Field(False, description="Reading needs an account, even with no readers.")
    public_url: str | None = Field(
        None,
        pattern=r"^https?://[^/\s]+(/\S*)?$",
        description="The desk's address as browsers see it, when a proxy stands in front.",
    )
    quiet_seconds: int = Field(180, gt=0, description="The viewer says that a live feed is quiet after this long.")

    @property
    def reading_needs_account(self) -> bool:
        return self.private or bool(self.readers)

"""A model folder."""

from pathlib import Path

BUNDLED = Path(__file__).parent / "bundled"


class Models:
    """Opens each ONNX file when it is first needed. Shared by all matches."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or BUNDLED

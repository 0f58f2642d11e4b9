"""Writing a model folder. `processors.models` reads it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from processors.models import CARD, FOLDER_FORMAT, MANIFEST, SEAL, Manifest, Seal, digest


def seal(part_dir: Path, version: int, settings: Mapping[str, Any], seed: int, figures: Mapping[str, Any]) -> None:
    """Record a finished part's files, so that a damaged or foreign one is refused."""
    files = {path.name: digest(path) for path in sorted(part_dir.iterdir()) if path.name not in (SEAL, CARD)}
    record = Seal(version=version, files=files, seed=seed, settings=dict(settings), figures=dict(figures))
    (part_dir / SEAL).write_text(record.model_dump_json(indent=1) + "\n", "utf-8")


def write_manifest(folder: Path) -> None:
    """Mark the folder as complete, with the sealed parts that it now has."""
    parts = sorted(path.parent.relative_to(folder).as_posix() for path in folder.glob(f"*/*/{SEAL}"))
    manifest = Manifest(format=FOLDER_FORMAT, parts=tuple(parts))
    (folder / MANIFEST).write_text(manifest.model_dump_json(indent=1) + "\n", "utf-8")

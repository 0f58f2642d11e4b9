"""A model folder: `manifest.json`, and a sealed part for each language and job, as `<language>/<part>/`."""

from __future__ import annotations

import hashlib
import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel, ValidationError

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

BUNDLED = Path(__file__).parent / "bundled"
FOLDER_FORMAT = 1
MANIFEST, SEAL, CARD = "manifest.json", "part.json", "CARD.md"

_Stored = TypeVar("_Stored", bound=BaseModel)


class ModelError(Exception):
    """The model folder cannot be used. The message names the file and the cause."""


class Manifest(BaseModel):
    format: int
    parts: tuple[str, ...] = ()
    """Parts that must be there, as `en/selector`: a half-copied folder must not quietly use the bundled ones."""


class Seal(BaseModel):
    """What a part holds, and how it was made."""

    version: int
    files: dict[str, str]
    """SHA-256 by file name."""
    seed: int
    settings: dict[str, Any]
    figures: dict[str, Any]


class Part:
    """One model's files, checked against their seal. An ONNX file is opened when it is first needed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.seal = _read(folder / SEAL, Seal)
        self._sessions: dict[str, InferenceSession] = {}
        for name, sealed in self.seal.files.items():
            if digest(folder / name) != sealed:
                raise ModelError(f"{folder / name} is damaged, or is not the file that was trained with the others")

    def has(self, name: str) -> bool:
        return name in self.seal.files

    def path(self, name: str) -> Path:
        if not self.has(name):
            raise ModelError(f"{self.folder} has no {name}; train it again")
        return self.folder / name

    def json(self, name: str) -> Any:
        return json.loads(self.path(name).read_bytes())

    def session(self, name: str) -> InferenceSession:
        if name not in self._sessions:
            self._sessions[name] = open_session(self.path(name))
        return self._sessions[name]


class Models:
    """Shared by all matches. A part that `folder` lacks, such as another language's, comes from the bundled ones."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or BUNDLED
        self._parts: dict[Path, Part] = {}
        if folder is not None:
            self.check()

    def check(self) -> list[Part]:
        """Every part of the folder, or `ModelError`."""
        if not (self.folder / MANIFEST).is_file():
            raise ModelError(f"{self.folder} is not a model folder: it has no {MANIFEST}; `pressbox train` makes one")
        manifest = _read(self.folder / MANIFEST, Manifest)
        if manifest.format != FOLDER_FORMAT:
            raise ModelError(f"{self.folder} has format {manifest.format}, and this Pressbox reads {FOLDER_FORMAT}")
        folders = {self.folder / name for name in manifest.parts} | {s.parent for s in self.folder.glob(f"*/*/{SEAL}")}
        parts = [self._open(folder) for folder in sorted(folders)]
        # The bundled parts have the versions that this release reads, so a mismatch shows before the first match.
        for part in parts:
            if twin := next(BUNDLED.glob(f"*/{part.folder.name}/{SEAL}"), None):
                _require_version(part, _read(twin, Seal).version)
        return parts

    def part(self, language: str, name: str, version: int) -> Part | None:
        for root in (self.folder, BUNDLED):
            folder = root / language / name
            if folder in self._parts or (folder / SEAL).is_file():
                return _require_version(self._open(folder), version)
        return None

    def _open(self, folder: Path) -> Part:
        if folder not in self._parts:
            self._parts[folder] = Part(folder)
        return self._parts[folder]


def open_session(path: Path) -> InferenceSession:
    """By default onnxruntime spins between calls and sends telemetry."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # its errors share no narrower base
        raise ModelError(f"onnxruntime cannot load {path}: {error}") from error


def digest(path: Path) -> str:
    return hashlib.sha256(_bytes(path)).hexdigest()


def _require_version(part: Part, version: int) -> Part:
    if part.seal.version != version:
        raise ModelError(
            f"{part.folder} is version {part.seal.version}, and this Pressbox reads {version}; train it again"
        )
    return part


def _bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise ModelError(f"cannot read {path}: {error.strerror}") from error


def _read(path: Path, model: type[_Stored]) -> _Stored:
    try:
        return model.model_validate_json(_bytes(path))
    except ValidationError as error:
        fault = error.errors()[0]
        raise ModelError(f"{path} is damaged: {' '.join((*map(str, fault['loc']), fault['msg']))}") from error

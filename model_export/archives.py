"""Reading an archive of matches and their reports, in any layout that `layouts` knows."""

import gzip
import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Literal

from model_export import layouts
from model_export.corpus import Match
from model_export.errors import TrainingError
from processors.events import InvalidEvent

Split = Literal["train", "valid", "test"]
_Entry = tuple[str, Callable[[], Any]]
"""Where a match is, and how to read it."""

_SPLITS: dict[str, Split] = {"train": "train", "val": "valid", "valid": "valid", "dev": "valid", "test": "test"}
_JSON = (".json", ".jsonl", ".ndjson")


@dataclass
class Archive:
    matches: list[Match] = field(default_factory=list)
    splits: dict[str, Split] = field(default_factory=dict)
    """By match id, where a file inside a folder is named as a split, as `val.json` or `opta.test.jsonl.gz` is."""
    origins: dict[str, str] = field(default_factory=dict)
    """By match id, the name of the file or folder that was given."""
    faults: list[str] = field(default_factory=list)
    """The matches that could not be read, each with its place and cause."""

    def within(self, *splits: Split | None) -> list[Match]:
        return [match for match in self.matches if self.splits.get(match.id) in splits]


def read_archive(paths: Sequence[Path], encoding: str = "utf-8-sig") -> Archive:
    """Every match in these files and folders. A match id that comes again is read once."""
    archive, seen = Archive(), set()
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            split = next((_SPLITS[word] for word in file.name.split(".") if word in _SPLITS), None)
            for place, load in _entries(file, encoding, named=file == path):
                try:
                    match = Match.of(load())
                except UnicodeError:
                    archive.faults.append(f"{place}: the text is not {encoding}; name its encoding with --encoding")
                except (InvalidEvent, json.JSONDecodeError, OSError) as error:
                    archive.faults.append(f"{place}: {error}")
                except (KeyError, TypeError, ValueError, AttributeError) as error:
                    archive.faults.append(f"{place}: not in a known layout ({error!r})")
                else:
                    if match.id in seen:
                        archive.faults.append(f"{place}: match {match.id} has been read already")
                        continue
                    seen.add(match.id)
                    archive.matches.append(match)
                    archive.origins[match.id] = path.resolve().name
                    if split and file != path:
                        archive.splits[match.id] = split
    if not archive.matches:
        cause = archive.faults[0] if archive.faults else "it has no match documents and no known layout"
        raise TrainingError(f"no match in {', '.join(map(str, paths))}: {cause}")
    return archive


def _entries(file: Path, encoding: str, named: bool) -> Iterator[_Entry]:
    if file.name == "live.json":
        yield str(file), partial(_sportssum, file, encoding)
    elif file.name.endswith(".live.csv"):
        yield str(file), partial(_nlpcc, file, encoding)
    elif named or (file.name.lower().removesuffix(".gz").endswith(_JSON) and file.name != "linesup.json"):
        yield from _json_entries(file, encoding)


def _sportssum(live: Path, encoding: str) -> layouts.Document:
    folder = live.resolve().parent
    cleaned = folder / f"{folder.name}.txt"
    news = (cleaned if cleaned.is_file() else folder / "news.txt").read_text(encoding)
    return layouts.sportssum(folder.name, json.loads(live.read_text(encoding)), news)


def _nlpcc(table: Path, encoding: str) -> layouts.Document:
    name = table.name.removesuffix(".live.csv")
    reports = sorted(path for path in table.parent.glob("*.txt") if path.name.startswith(f"{name}."))
    with table.open(encoding=encoding, newline="") as rows:
        return layouts.nlpcc(f"{table.parent.name}-{name}", rows, reports[0].read_text(encoding) if reports else "")


def _json_entries(file: Path, encoding: str) -> Iterator[_Entry]:
    try:
        with (gzip.open if file.suffix.lower() == ".gz" else open)(file, "rt", encoding=encoding) as stream:
            text = stream.read()
    except UnicodeError as error:
        raise TrainingError(f"{file} is not {encoding}; name its encoding with --encoding") from error
    except (OSError, EOFError, LookupError, zlib.error) as error:
        raise TrainingError(f"cannot read {file}: {error}") from error
    name = f"{file.parent.name}-{file.name.partition('.json')[0]}"
    try:
        whole = json.loads(text)
    except json.JSONDecodeError:
        for number, line in enumerate(text.split("\n"), 1):
            if line.strip():
                yield f"{file}, line {number}", partial(_decode, f"{name}-{number}", line)
    else:
        for number, entry in enumerate(whole if isinstance(whole, list) else [whole], 1):
            yield f"{file}, match {number}", partial(_as_document, f"{name}-{number}", entry)


def _decode(match_id: str, line: str) -> Any:
    return _as_document(match_id, json.loads(line))


def _as_document(match_id: str, entry: Any) -> Any:
    if "guest" in entry:
        return layouts.goal(match_id, entry)
    return layouts.k_sportssum(match_id, entry) if "news" in entry else entry

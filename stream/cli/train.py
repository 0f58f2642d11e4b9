"""`pressbox train`: a model folder from an archive."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from processors.models import ModelError

if TYPE_CHECKING:
    from model_export.archives import Archive

_Command = TypeVar("_Command", bound=Callable[..., Any])
EXISTING = click.Path(exists=True, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
PARTS = ("selector", "rewriter")
_FAULTS_SHOWN = 10


def archive_options(function: _Command) -> _Command:
    """What `train` and `evaluate` share."""
    options = [
        click.argument("archives", nargs=-1, required=True, type=EXISTING, metavar="ARCHIVE..."),
        click.option("--valid", multiple=True, type=EXISTING, help="Matches to choose models by. [default: a tenth]"),
        click.option("--encoding", default="utf-8-sig", help="Of the archives' files. [default: UTF-8]"),
        click.option(
            "--work",
            type=FOLDER,
            default=lambda: Path.home() / ".cache" / "pressbox",
            help="For checkpoints and cached scores. [default: ~/.cache/pressbox]",
        ),
        click.option("--seed", type=click.IntRange(0, 1_000_000), default=0, show_default=True),
        click.option("--bert-model", metavar="NAME", help="For BERTScore: a Hugging Face model or its folder."),
        click.option("--bert-layers", type=click.IntRange(min=1), metavar="N", help="How many of its layers to run."),
    ]
    for option in reversed(options):
        function = option(function)
    return function


@contextmanager
def training_errors() -> Iterator[None]:
    from model_export.errors import TrainingError

    try:
        yield
    except ModuleNotFoundError as error:
        raise click.ClickException(
            f"{error.name} is missing; install the train extra from Pressbox's checkout: pip install '.[train]'"
        ) from error
    except (TrainingError, ModelError) as error:
        raise click.ClickException(str(error)) from error


def say(message: str) -> None:
    click.echo(message, err=True)


def read(paths: Sequence[Path], encoding: str) -> Archive:
    """The matches that can be read. The others are named."""
    from model_export.archives import Archive, read_archive

    archive = read_archive(paths, encoding) if paths else Archive()
    for fault in archive.faults[:_FAULTS_SHOWN]:
        say(f"Skipped {fault}")
    if len(archive.faults) > _FAULTS_SHOWN:
        say(f"Skipped {len(archive.faults) - _FAULTS_SHOWN} more")
    return archive


@click.command()
@archive_options
@click.option("--out", type=FOLDER, required=True, metavar="DIR", help="The model folder to write or update.")
@click.option("--part", "parts", multiple=True, type=click.Choice(PARTS), help="Train only this. [default: both]")
@click.option("--vectors", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Word vectors, as text.")
@click.option("--rewriter-pairs", type=click.IntRange(min=100), metavar="N", help="Draw fewer, for a quick trial.")
def command(
    archives: tuple[Path, ...],
    valid: tuple[Path, ...],
    encoding: str,
    out: Path,
    parts: tuple[str, ...],
    vectors: Path | None,
    rewriter_pairs: int | None,
    **shared: Any,
) -> None:
    """Train the selector and the rewriter on the matches and reports in each ARCHIVE, a file or a folder.

    An archive holds match documents with a `report`, or has the layout of SportsSum, K-SportsSum, NLPCC 2016 or GOAL.
    In a folder, files named as `test` are left out. Run the same command again to go on after an interruption.
    """
    with training_errors():
        from model_export.course import Setup
        from model_export.training import check_destination, train

        check_destination(out)
        archive = read(archives, encoding)
        train(
            archive.within(None, "train"),
            read(valid, encoding).matches or archive.within("valid"),
            out,
            Setup(**shared),
            parts=parts or PARTS,
            origins=archive.origins,
            vectors=vectors,
            rewriter_pairs=rewriter_pairs,
            say=say,
        )
    say(f"Wrote {out}. Use it with: pressbox write --model {out} FILE")

"""`python -m model_export.line_classifier CORPUS` rebuilds the bundled line classifier."""

import json
from pathlib import Path

import click
import torch

from model_export.folder import write_manifest
from model_export.line_classifier.examples import SOURCES
from model_export.line_classifier.training import EPOCHS, train
from processors.models import BUNDLED


@click.command()
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default=BUNDLED, help="The model folder.")
@click.option("--without", type=click.Choice(SOURCES), multiple=True, help="Leave a source out, to test on it.")
@click.option("--epochs", type=click.IntRange(min=1), default=EPOCHS, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(corpus: Path, out: Path, without: tuple[str, ...], epochs: int, seed: int) -> None:
    """Train the classifier of free-prose lines on CORPUS, and print its figures on the matches set aside."""
    torch.set_num_threads(1)  # the weights then do not depend on the number of cores
    try:
        figures = train(corpus, out, without, epochs, seed)
    except FileNotFoundError as error:
        raise click.ClickException(f"the corpus has no {error.filename}") from error
    write_manifest(out)
    click.echo(json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()

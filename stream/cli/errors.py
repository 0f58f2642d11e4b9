"""Faults of the services, as errors of the command line."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from stream.ports import Unavailable
from stream.store.state import NeedsOperator


@contextmanager
def service_errors() -> Iterator[None]:
    try:
        yield
    except (Unavailable, NeedsOperator) as error:
        raise click.ClickException(str(error)) from error

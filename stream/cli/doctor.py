"""`pressbox doctor`: what is wrong, and how to mend it."""

import click

from stream.doctor import examine

_COLOURS = {"ok": "green", "note": "yellow", "fault": "red"}


@click.command()
def command() -> None:
    """Check the settings, the models, Redis, Kafka and the topics. The exit status is 1 if there is a fault."""
    healthy = True
    for level, subject, message in examine():
        click.echo(f"{click.style(level.ljust(5), fg=_COLOURS[level])}  {subject:8}  {message}")
        healthy &= level != "fault"
    if not healthy:
        raise SystemExit(1)

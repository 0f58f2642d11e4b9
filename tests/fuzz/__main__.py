"""Fails on a crash, a hang or a slow case. A case is made from its number alone, so it can be run again."""

import signal
import sys
import time
import traceback
from itertools import count
from random import Random

import click

from tests.fuzz.targets import TARGETS, warm_up

_SLOW_SECONDS = 0.5  # of processor time, so that a busy machine finds no more than an idle one
_HANG_SECONDS = 5


class _Hang(BaseException):
    """No `Exception`, so that the code under test cannot catch it."""


def _hang(*_):
    raise _Hang


def _try(name, number):
    """Its processor time, and how it failed, if it did."""
    given, call = TARGETS[name](Random(f"{name} {number}"))
    start, failure = time.thread_time(), None
    signal.setitimer(signal.ITIMER_PROF, _HANG_SECONDS)
    try:
        call(given)
    except (Exception, _Hang) as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        failure = f"{type(error).__name__} at {frame.filename}:{frame.lineno}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    seconds = time.thread_time() - start
    return seconds, failure or ("slow" if seconds > _SLOW_SECONDS else None)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option("--seconds", default=15.0, show_default=True, help="Processor time for each target.")
@click.option("--start", default=0, help="The first case's number.")
@click.option("--case", type=int, help="Print one case's input, and run it with its traceback.")
def main(names, seconds, start, case):
    warm_up()
    signal.signal(signal.SIGPROF, _hang)
    failed = False
    for name in names or TARGETS:
        if case is not None:
            given, call = TARGETS[name](Random(f"{name} {case}"))
            click.echo(repr(given))
            call(given)
            continue
        deadline, slowest, failures = time.thread_time() + seconds, 0, {}
        for number in count(start):
            taken, failure = _try(name, number)
            slowest = max(slowest, taken)
            if failure and failures.setdefault(failure, number) == number:
                click.echo(f"  {failure}: python -m tests.fuzz {name} --case {number}")
            if time.thread_time() > deadline:
                break
        click.echo(f"{name}: {number - start + 1:,} cases, {len(failures)} faults, slowest {slowest * 1000:.0f} ms")
        failed |= bool(failures)
    sys.exit(failed)


main()

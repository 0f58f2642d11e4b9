"""`pressbox train`: from an archive's matches to a model folder."""

import shutil
import tempfile
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from model_export.corpus import Match
from model_export.course import Course, Setup
from model_export.errors import TrainingError
from model_export.folder import write_manifest
from model_export.rewriter.lessons import Plan
from model_export.rewriter.training import train_rewriter
from model_export.selector.card import ENOUGH_MATCHES
from model_export.selector.training import train_selector
from processors.models import MANIFEST


def check_destination(out: Path) -> None:
    """Training replaces whole parts, so it writes only into an empty folder or a model folder."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        if any(out.iterdir()) and not (out / MANIFEST).is_file():
            raise TrainingError(f"{out} has other files in it and is not a model folder; give a new or empty one")
    except OSError as error:
        raise TrainingError(f"cannot write to {out}: {error.strerror}") from error


def train(
    matches: Sequence[Match],
    valid: Sequence[Match],
    out: Path,
    setup: Setup,
    *,
    parts: Collection[str],
    origins: Mapping[str, str],
    vectors: Path | None = None,
    rewriter_pairs: int | None = None,
    say: Callable[[str], None] = print,
) -> None:
    """Train `parts` for each language of the matches. A part replaces the folder's old one only once it is whole."""
    refusals, written = [], 0
    for language in sorted({match.language for match in matches}):
        try:
            course = Course.of(matches, valid, language, setup)
        except TrainingError as error:
            refusals.append(str(error))
            continue
        pairs = sum(len(paired.pairs) for paired in course.train)
        say(f"{language}: {len(course.train)} matches to train on, {len(course.valid)} held out, {pairs} mapped pairs")
        if len(course.train) < ENOUGH_MATCHES:
            say(f"{language}: the archive is too small to learn from; expect little below {ENOUGH_MATCHES} matches")
        with tempfile.TemporaryDirectory() as temporary:
            staged = Path(temporary)
            if "selector" in parts:
                archives = sorted({origins[paired.match.id] for paired in course.train})
                settings = {"archives": archives, "bert": setup.similarity(language).name}
                chosen = train_selector(course, staged / "selector", vectors, settings)["chosen"]
                say(f"{language}: the selector is: live, {chosen['live']}; at full time, {chosen['full_time']}")
                written += _install(staged / "selector", out, language)
            if "rewriter" in parts:
                plan = replace(Plan(), paraphrases=rewriter_pairs or Plan().paraphrases)
                plan = replace(plan, recipe=replace(plan.recipe, seed=setup.seed))
                work = course.checkpoints / f"rewriter-{plan.paraphrases}"
                work.mkdir(exist_ok=True)
                try:
                    train_rewriter(course.train, course.valid, course.pack, staged / "rewriter", work, plan)
                except TrainingError as error:
                    refusals.append(f"{language}: no rewriter: {error}")
                else:
                    written += _install(staged / "rewriter", out, language)
    if not written:
        raise TrainingError("; ".join(refusals) or "the archive has no training matches")
    for refusal in refusals:
        say(refusal)


def _install(part: Path, out: Path, language: str) -> int:
    destination = out / language / part.name
    shutil.rmtree(destination, ignore_errors=True)
    shutil.copytree(part, destination)
    write_manifest(out)
    return 1

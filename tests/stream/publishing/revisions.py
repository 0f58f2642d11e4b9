"""Revisions of one invented article."""

from datetime import UTC, datetime

from processors.article import Article, Correction, EditRecord, Goal, Hold

_AT = datetime(2031, 3, 8, 17, tzinfo=UTC)

FINAL = Article(
    match_id="m1",
    home="Harbour Town",
    away="Millbrook United",
    language="en",
    competition="Coastal League",
    revision=10,
    status="final",
    published_at=_AT,
    updated_at=_AT,
    headline="Varga wins it for Harbour Town",
    body="Harbour Town beat Millbrook United 1-0.\n\nTeo Varga scored.",
    sentences=(),
    score=(1, 0),
    goals=(Goal(player="Teo Varga", side="home", clock="12", kind="goal"),),
    edits=(EditRecord(id="1", editor="Ada Private", do="approve", summary="Approved"),),
)


def revised(revision, **fields):
    return FINAL.model_copy(update={"revision": revision} | fields)


HELD = revised(11, status="held", body="Unchecked text.", holds=(Hold(code="score_mismatch", message="1-0 or 2-0"),))
CORRECTED = revised(12, body="Dario Quill scored.", corrections=(Correction(text="Correction: Quill scored."),))
WITHDRAWN = revised(13, status="withdrawn")
MARKUP = "<script>alert(1)</script> [gallery] ![x](y) *a* &amp; {{ b }} \x1b[31m\x00"

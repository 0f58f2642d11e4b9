"""The read API and the Atom feed."""

from collections.abc import Sequence
from itertools import chain
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Header, Request, Response
from fastapi.responses import PlainTextResponse
from sse_starlette import EventSourceResponse

from processors.article import Article, ScoredLine
from stream.desk.context import Problem, TheArticle, TheDesk
from stream.desk.streaming import match_events
from stream.ports import Delivery, MatchSummary
from stream.publishing.atom import ENTRIES, MEDIA_TYPE, atom_feed
from stream.render import FORMATS

_BOARD_ORDER = ("held", "live", "final", "withdrawn")
_SEND_SECONDS = 30

# A match id may hold a slash. The bare route comes last, or it would take the others' paths for ids.
MATCH = "/api/matches/{match_id:path}"


async def _reader(request: Request, desk: TheDesk) -> None:
    await desk.access.reader(request)


router = APIRouter(
    tags=["reading"],
    dependencies=[Depends(_reader)],
    responses={"4XX": {"model": Problem}, 503: {"model": Problem, "description": "Redis cannot be reached"}},
)


@router.get("/api/matches")
async def list_matches(desk: TheDesk) -> Sequence[MatchSummary]:
    """Held matches first, then live, final and withdrawn ones."""
    matches = await desk.drafts.matches()
    return sorted(
        matches, key=lambda row: (_BOARD_ORDER.index(row.status), row.competition or "", row.home, row.match_id)
    )


@router.get("/feed.atom", response_class=Response, responses={200: {"content": {"application/atom+xml": {}}}})
async def get_feed(request: Request, desk: TheDesk) -> Response:
    """The latest published reports."""
    ended = [row for row in await desk.drafts.matches() if row.status in ("final", "held")]
    reports: list[Sequence[Article]] = []
    for row in sorted(ended, key=lambda row: row.updated_at.timestamp() if row.updated_at else 0, reverse=True):
        if len(reports) < ENTRIES and (article := await desk.drafts.article(row.match_id)) and article.published_at:
            # A held article is shown under its last final text.
            earlier = await desk.drafts.published(row.match_id) if article.status == "held" else ()
            reports.append((*earlier, article))
    base = (desk.settings.public_url or str(request.base_url)).rstrip("/")
    return Response(atom_feed(chain(*reports), f"{base}/feed.atom", desk.byline), media_type=MEDIA_TYPE)


@router.get(f"{MATCH}/stream", response_class=Response, responses={200: {"content": {"text/event-stream": {}}}})
async def stream_match(
    article: TheArticle, desk: TheDesk, full: bool = False, last_event_id: Annotated[str | None, Header()] = None
) -> Response:
    """The article now and at each change, with its revision as the event's id. `Last-Event-ID` resumes.

    `full` adds the named events `lines`, `deliveries` and `beat`.
    """
    return EventSourceResponse(
        match_events(desk.hub, article.match_id, last_event_id, full), send_timeout=_SEND_SECONDS
    )


@router.get(f"{MATCH}/lines")
async def list_lines(article: TheArticle, desk: TheDesk) -> Sequence[ScoredLine]:
    """The commentary in match order, with the selector's scores."""
    return await desk.drafts.lines(article.match_id)


@router.get(f"{MATCH}/revisions")
async def list_revisions(article: TheArticle, desk: TheDesk) -> Sequence[Article]:
    """The revisions that went to the `articles` topic, oldest first."""
    return await desk.drafts.published(article.match_id)


@router.get(f"{MATCH}/deliveries")
async def list_deliveries(article: TheArticle, desk: TheDesk) -> Sequence[Delivery]:
    """How far each publishing target has got."""
    return await desk.drafts.deliveries(article.match_id)


@router.get(f"{MATCH}/export", response_class=PlainTextResponse)
async def export_article(
    article: TheArticle, desk: TheDesk, format: Literal["text", "markdown", "html"] = "text"
) -> str:
    """The article as source to paste elsewhere."""
    return FORMATS[format](article, desk.byline)


@router.get(MATCH)
async def get_article(article: TheArticle) -> Article:
    return article

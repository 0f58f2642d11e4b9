"""The desk as one ASGI application."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, PlainTextResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware.sessions import SessionMiddleware

from stream.desk import editing, reading
from stream.desk.context import Desk
from stream.desk.guard import Guard
from stream.ports import Unavailable

_VIEWER = Path(__file__).parent / "viewer"
_SESSION_SECONDS = 12 * 3600

# Some systems map .js to text/plain, and browsers refuse that for a module.
mimetypes.add_type("text/javascript", ".js")


def create_app(desk: Desk) -> FastAPI:
    # FastAPI's documentation pages are off because they load their scripts from other hosts.
    app = FastAPI(
        title="Pressbox desk",
        version=version("pressbox"),
        docs_url=None,
        redoc_url=None,
        lifespan=lambda _: desk.hub.running(),
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.desk = desk
    app.include_router(editing.router)
    app.include_router(reading.router)
    app.mount("/viewer", StaticFiles(directory=_VIEWER))
    app.add_middleware(
        SessionMiddleware,
        secret_key=desk.access.cookie_key,
        session_cookie="pressbox",
        max_age=_SESSION_SECONDS,
        same_site="strict",
        https_only=(desk.settings.public_url or "").startswith("https:"),
    )
    app.add_middleware(Guard, settings=desk.settings)

    @app.get("/", include_in_schema=False)
    async def viewer() -> FileResponse:
        return FileResponse(_VIEWER / "index.html")

    @app.get("/healthz", response_class=PlainTextResponse, tags=["probes"])
    async def alive() -> str:
        return "ok\n"

    @app.get("/readyz", response_class=PlainTextResponse, tags=["probes"])
    async def ready() -> str:
        """503 while the store cannot be reached."""
        await desk.drafts.article("")
        return "ok\n"

    @app.exception_handler(Unavailable)
    async def unavailable(_: Request, error: Unavailable) -> JSONResponse:
        return JSONResponse({"detail": str(error)}, 503, {"Retry-After": "2"})

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        """The default echoes the input, which may be a password."""
        faults = (
            f"{next(part for part in reversed(fault['loc']) if isinstance(part, str))}: "
            f"{fault['msg'].removeprefix('Value error, ')[:400]}"
            for fault in error.errors()[:3]
        )
        return JSONResponse({"detail": "; ".join(faults).encode(errors="replace").decode()}, 422)

    schema = app.openapi()
    schema["components"]["securitySchemes"] = {"account": {"type": "http", "scheme": "basic"}}
    schema["security"] = [{"account": []}, {}]
    schema["paths"]["/api/matches/{match_id}/edits"]["post"]["security"] = [{"account": []}]
    return app

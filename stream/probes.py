"""`/metrics`, `/healthz` and `/readyz`, on threads of their own so that they answer while the process is stuck."""

from collections.abc import Callable, Iterable
from threading import Thread
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server
from wsgiref.types import StartResponse, WSGIEnvironment

from prometheus_client import make_wsgi_app
from prometheus_client.exposition import ThreadingWSGIServer

from stream.settings import InvalidSettings

Probe = Callable[[], str | None]
"""None if all is well, else the reason."""


class _Quiet(WSGIRequestHandler):
    timeout = 10

    def log_message(self, format: str, *args: object) -> None:
        """A line for each scrape would bury the log."""


def serve_probes(host: str, port: int, alive: Probe, ready: Probe) -> WSGIServer:
    metrics = make_wsgi_app()
    probes = {"/healthz": alive, "/readyz": ready}

    def respond(request: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if request["PATH_INFO"] == "/metrics":
            return list(metrics(request, start_response))
        status, text = "404 Not Found", "try /metrics, /healthz or /readyz"
        if probe := probes.get(request["PATH_INFO"]):
            status, text = ("503 Service Unavailable", reason) if (reason := probe()) else ("200 OK", "ok")
        start_response(status, [("Content-Type", "text/plain; charset=utf-8")])
        return [f"{text}\n".encode()]

    try:
        server = make_server(host, port, respond, ThreadingWSGIServer, _Quiet)
    except OSError as error:
        raise InvalidSettings(f"Cannot serve metrics on {host}:{port}: {error.strerror}") from error
    Thread(target=server.serve_forever, name="probes", daemon=True).start()
    return server

"""An HTTP server on loopback that answers as a test tells it to, and keeps the requests."""

import json
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = SimpleNamespace(path=self.path, headers={k.lower(): v for k, v in self.headers.items()}, body=body)
        self.server.requests.append(request)
        status, headers, content = self.server.answer(request)
        self.send_response(status)
        for name, value in ({"Content-Length": len(content)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.replies(200)
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """Clients hang up on purpose."""

    def replies(self, status, content=b"", **headers):
        self.answer = lambda _: (status, {name.replace("_", "-"): value for name, value in headers.items()}, content)

    def serves(self, value):
        """As JSON, with an ETag."""
        content = json.dumps(value).encode()
        tag = f'"{sha256(content).hexdigest()[:16]}"'
        self.answer = lambda r: (
            (304, {}, b"") if r.headers.get("if-none-match") == tag else (200, {"ETag": tag}, content)
        )

"""Provider, follower, Kafka, worker, Redis, desk, browser, publisher and target, all real and all together."""

import json
import re
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect
from standardwebhooks import Webhook

from tests import builders as b
from tests.processors.editing.newsroom import LEVELLER, OPENER
from tests.stream.desk.running import EDITORS
from tests.stream.desk.viewer import expect_status, press_button, sign_in, submit

WEBHOOK_SECRET = "whsec_" + b64encode(b"a key for this test and no other").decode()


class Outside(BaseHTTPRequestHandler):
    """The provider on GET, and the content system's webhook on POST."""

    def do_GET(self):
        self._answer(json.dumps(self.server.snapshot).encode())

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append(Webhook(WEBHOOK_SECRET).verify(body, dict(self.headers)))
        self._answer(b"{}")

    def _answer(self, body):
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def outside():
    with ThreadingHTTPServer(("127.0.0.1", 0), Outside) as server:
        server.url, server.received = f"http://127.0.0.1:{server.server_port}", []
        Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def snapshot(*lines):
    return b.details() | {"id": "m1", "commentary": lines}


def test_a_dropped_goal_is_held_mended_published_once_and_then_corrected(deployment, outside, page, tmp_path):
    folder = tmp_path / "reports"
    deployment.configure(
        desk__editors=json.dumps(EDITORS),
        publish__folder__path=folder,
        publish__webhook__url=f"{outside.url}/hook",
        publish__webhook__secret=WEBHOOK_SECRET,
    )

    def told(count):
        deployment.eventually(lambda: len(outside.received) >= count)
        return [message["type"] for message in outside.received]

    outside.snapshot = snapshot(OPENER)
    deployment.start("follow", f"{outside.url}/match", "--interval", 0.2)
    deployment.start("publish")
    desk = deployment.start("serve", "--port", 0)
    deployment.start_worker()
    page.goto(re.search(r"http://[\d.:]+", desk.says("The desk is at").log)[0])
    sign_in(page)
    page.get_by_role("link", name=b.HOME).click()
    expect_status(page, "Live")

    outside.snapshot = snapshot(OPENER, LEVELLER, b.match_ends(2, 1))  # the winning goal's line never comes
    expect(page.locator(".alert.held")).to_contain_text("The goals told make it 1-1, but the closing line is 2-1.")
    assert told(1) == ["article.held"] and not list(folder.glob("*.md"))

    press_button(page.locator(".alert.held"), "Add a goal")
    submit(page, {"Scorer": "Dario Quill", "Counts for": "home", "Minute": "80"})
    expect_status(page, "Final")
    deliveries = page.get_by_role("region", name="Delivery")
    expect(deliveries.locator("small")).to_contain_text([f"revision {deployment.article('m1').revision}"] * 2)
    expect(deliveries.locator(".badge")).to_have_text(["Delivered"] * 2)
    (report,) = folder.glob("*.md")
    assert told(2) == ["article.held", "article.final"] and "Dario Quill" in report.read_text()

    press_button(page, "Correct the goal in minute 50")
    submit(page, {"Scorer": "Kofi Denner"})
    expect(page.locator(".correction")).to_contain_text("it was a goal by Kofi Denner")
    deployment.eventually(lambda: "Correction, " in report.read_text())
    assert told(3) == ["article.held", "article.final", "article.final"]
    assert list(folder.glob("*.md")) == [report] and "Denner" in report.read_text()

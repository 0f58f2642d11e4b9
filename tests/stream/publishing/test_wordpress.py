"""Against a real WordPress on loopback: `apt-get install wordpress mariadb-server php-cli php-mysql`."""

import html
import os
import shutil
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import pytest

from stream.publishing.settings import WordPressSettings
from stream.publishing.target import TryAgain
from stream.publishing.wordpress import WordPress
from tests.deployment import Process, eventually, free_port
from tests.stream.publishing.revisions import CORRECTED, FINAL, HELD, MARKUP, WITHDRAWN, revised

_DEBIAN = Path("/usr/share/wordpress")
_PATH = f"{os.environ['PATH']}:/usr/sbin"
_CONFIG = """<?php
define('DB_NAME', 'test'); define('DB_USER', 'root'); define('DB_PASSWORD', ''); define('DB_CHARSET', 'utf8mb4');
define('DB_HOST', '127.0.0.1:{database}'); define('WP_HOME', '{url}'); define('WP_SITEURL', '{url}');
define('WP_ENVIRONMENT_TYPE', 'local'); define('DISABLE_WP_CRON', true); define('WP_HTTP_BLOCK_EXTERNAL', true);
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';
"""
# An author, since WordPress filters the HTML of that role and not an administrator's.
_INSTALL = """
define('WP_INSTALLING', true);
function wp_new_blog_notification() {}
function wp_install_defaults() {}
require 'wp-load.php'; require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('Test', 'admin', 'admin@example.invalid', false);
$author = wp_insert_user(['user_login' => 'desk', 'user_pass' => wp_generate_password(), 'role' => 'author']);
echo WP_Application_Passwords::create_new_application_password($author, ['name' => 'Pressbox'])[0];
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not (_DEBIAN.is_dir() and shutil.which("php") and shutil.which("mariadbd", path=_PATH)):
        pytest.skip("needs Debian's wordpress, mariadb-server, php-cli and php-mysql")
    folder = tmp_path_factory.mktemp("wordpress")
    root, database, address = folder / "site", free_port(), f"127.0.0.1:{free_port()}"
    shutil.copytree(_DEBIAN, root, ignore=shutil.ignore_patterns("js", "css", "images", ".htaccess", "wp-config.php"))
    (root / "wp-config.php").write_text(_CONFIG.format(database=database, url=f"http://{address}"))
    (folder / "data/test").mkdir(parents=True)
    server = [shutil.which("mariadbd", path=_PATH), "--no-defaults", f"--datadir={folder}/data", "--skip-grant-tables"]
    server += ["--bind-address=127.0.0.1", f"--port={database}", f"--socket={folder}/socket"]
    with ExitStack() as running:
        running.callback(
            Process(server + ["--user=root"] * (os.geteuid() == 0), folder / "db.log").says("ready for").end
        )
        install = subprocess.run(["php", "-r", _INSTALL], cwd=root, capture_output=True, text=True)
        assert install.returncode == 0, install.stderr + install.stdout[-1000:]
        web = Process(["php", "-S", address, "-t", root], folder / "web.log")
        running.callback(web.end)
        eventually(lambda: "started" in web.log)
        yield WordPressSettings(url=f"http://{address}", user="desk", password=install.stdout)


@pytest.fixture
def client():
    with httpx.Client(timeout=60) as client:
        yield client


def public_posts(site, client, words):
    return client.get(str(site.url), params={"rest_route": "/wp/v2/posts", "search": words}).json()


def test_one_post_follows_an_articles_life(site, client):
    def deliver(article, **settings):
        WordPress(site.model_copy(update=settings), None, client).deliver(article)
        return [(post["id"], post["content"]["rendered"]) for post in public_posts(site, client, "Varga wins")]

    assert deliver(HELD.model_copy(update={"revision": 9})) == []
    [(post, text)] = deliver(FINAL)
    assert "Teo Varga scored" in text and "written automatically" in text
    assert deliver(FINAL) == [(post, text)]
    [(same, marked)] = deliver(HELD)
    assert same == post and "under review" in marked and "Teo Varga scored" in marked and "Unchecked" not in marked
    [(same, text)] = deliver(CORRECTED.model_copy(update={"home": "Harbour City"}))
    assert same == post and "Correction: Quill" in text and "under review" not in text
    assert deliver(FINAL) == [(post, text)]
    assert deliver(WITHDRAWN) == deliver(revised(14, status="held")) == []
    assert [same for same, _ in deliver(revised(15))] == [post]
    assert deliver(revised(16, status="held"), on_hold="unpublish") == []


@pytest.mark.parametrize("lost", [1, 2])
def test_a_lost_answer_makes_no_second_post(site, client, lost):
    posted = []

    def lose(response):
        posted.extend([response] * (response.request.method == "POST"))
        if len(posted) == lost:
            raise httpx.ReadTimeout("lost on the way back")

    article = revised(1, match_id=f"lost{lost}", headline=f"Lostanswer{lost}")
    with httpx.Client(timeout=60, event_hooks={"response": [lose]}) as unlucky, suppress(TryAgain):
        WordPress(site, None, unlucky).deliver(article)
    assert len(posted) == lost
    receipt = WordPress(site, None, client).deliver(article)
    assert [post["link"] for post in public_posts(site, client, article.headline)] == [receipt.url]


def test_markup_stays_text_and_a_post_taken_down_stays_down(site, client):
    target, text = WordPress(site, None, client), f"Markup 进球 {MARKUP}"
    target.deliver(revised(1, match_id="markup", headline=text, body=text))
    [post] = public_posts(site, client, "Markup")
    for rendered in (post["title"]["rendered"], post["content"]["rendered"]):
        assert "<script" not in rendered and "进球 <script>alert(1)</script> [gallery]" in html.unescape(rendered)
    route, login = {"rest_route": f"/wp/v2/posts/{post['id']}"}, (site.user, site.password.get_secret_value())
    client.post(str(site.url), params=route, json={"status": "draft"}, auth=login).raise_for_status()
    target.deliver(revised(2, match_id="markup", headline=text))
    assert public_posts(site, client, "Markup") == []


def test_a_wrong_password_is_named_and_retried(site, client):
    with pytest.raises(TryAgain, match="refused the login"):
        WordPress(WordPressSettings(url=site.url, user="desk", password="wrong"), None, client).deliver(FINAL)

"""Publishing to WordPress through its REST API. A comment in each post says whose it is, so no other record is kept."""

import re
from typing import Any, NamedTuple

import httpx
from anyascii import anyascii

from processors.article import Article
from stream import render
from stream.publishing.report import Report, fingerprint
from stream.publishing.settings import WordPressSettings
from stream.publishing.target import NEVER_PUBLISHED, Receipt, TryAgain, check_status, http_errors

_MARK = re.compile(r"<!-- pressbox-v1-(?P<match>\w+) revision (?P<revision>\d+) (?P<status>publish|draft) -->")
_NOTICE = re.compile(r'<p class="pressbox-notice">.*?</p>\n?')
_EVERY_STATUS = "publish,future,draft,pending,private,trash"
_LOGIN_ADVICE = "check the user and its application password, which WordPress accepts only over HTTPS"


class _Post(NamedTuple):
    id: int
    link: str
    status: str
    content: str
    revision: int
    status_set: str
    """The status that Pressbox last gave it."""


class WordPress:
    name = "wordpress"

    def __init__(self, settings: WordPressSettings, byline: str | None, client: httpx.Client) -> None:
        self._settings, self._byline, self._client = settings, byline, client
        self._url = httpx.URL(str(settings.url).rstrip("/").removesuffix("/wp-json") + "/")

    def deliver(self, article: Article) -> Receipt:
        post = self._find(article)
        if post is None and article.status != "final":
            return NEVER_PUBLISHED
        post = post or self._create(article)
        if post.revision > article.revision:
            return Receipt("skipped", f"it has revision {post.revision} already", post.link)
        if post.status == "trash":
            return Receipt("skipped", "someone has put the post in the bin")
        if article.status == "final":
            status, content, detail = "publish", Report(article, article, self._byline).html(), None
        elif article.status == "held" and self._settings.on_hold == "mark":
            notice = render.html_body([render.notices(article.language).under_review], [], [])
            status, content, detail = post.status_set, f"{notice}\n{post.content}", "marked under review"
        else:
            status, content, detail = "draft", post.content, "unpublished"
        if post.revision == article.revision:
            return Receipt("delivered", detail, post.link)
        changes = {"content": _marked(content, article.match_id, article.revision, status)}
        if article.status == "final":
            changes["title"] = render.html_text(article.headline)
        if post.status == post.status_set or status == "draft":  # a post that a person took down stays down
            changes["status"] = status
        return Receipt("delivered", detail, self._call("POST", f"/{post.id}", changes)["link"])

    def _find(self, article: Article) -> _Post | None:
        """By slug, which is quick; then by the comment, which outlasts a new slug."""
        for query in ({"slug": _slug(article)}, {"search": f"pressbox-v1-{fingerprint(article.match_id)}"}):
            found = self._call("GET", "", status=_EVERY_STATUS, context="edit", orderby="id", order="asc", **query)
            posts = [post for fields in found if (post := _post(fields, article.match_id))]
            if posts:
                return max(posts, key=lambda post: post.revision)
        return None

    def _create(self, article: Article) -> _Post:
        """As an empty draft: if the answer is lost while WordPress is still at work, no second post goes public."""
        content = _marked("", article.match_id, 0, "draft")
        fields = {"status": "draft", "slug": _slug(article), "title": render.html_text(article.headline)}
        categories = {"categories": list(self._settings.categories)} if self._settings.categories else {}
        created = self._call("POST", "", fields | categories | {"content": content})
        return _Post(created["id"], created["link"], "draft", "", -1, "draft")

    def _call(self, method: str, path: str, body: object = None, **query: str) -> Any:
        login = self._settings.user, self._settings.password.get_secret_value()
        # `rest_route` works whatever the site's permalink setting, which /wp-json does not.
        parameters = {"rest_route": f"/wp/v2/posts{path}"} | query
        with http_errors(self._url):
            response = self._client.request(method, self._url, params=parameters, json=body, auth=login)
        try:
            answer = response.json()
        except ValueError:
            answer = None
        # To a reader that it does not know, WordPress says that drafts are an invalid parameter.
        if response.status_code in (401, 403) or (response.status_code == 400 and method == "GET"):
            raise TryAgain(f"{self._url.netloc.decode()} refused the login: {_LOGIN_ADVICE}")
        check_status(response, str(answer.get("message", ""))[:200] if isinstance(answer, dict) else "")
        if not (isinstance(answer, list) if method == "GET" else isinstance(answer, dict) and "link" in answer):
            raise TryAgain(f"{self._url.netloc.decode()} did not answer as WordPress's REST API does; check the url")
        return answer


def _post(fields: dict[str, Any], match_id: str) -> _Post | None:
    content = fields["content"]["raw"]
    mark = next((mark for mark in _MARK.finditer(content) if mark["match"] == fingerprint(match_id)), None)
    if mark is None:
        return None
    text = _NOTICE.sub("", _MARK.sub("", content)).strip()
    revision = int(mark["revision"]) if text else -1
    return _Post(fields["id"], fields["link"], fields["status"], text, revision, mark["status"])


def _marked(content: str, match_id: str, revision: int, status: str) -> str:
    return f"{content}\n<!-- pressbox-v1-{fingerprint(match_id)} revision {revision} {status} -->"


def _slug(article: Article) -> str:
    teams = "-".join(re.findall(r"[a-z0-9]+", anyascii(f"{article.home} v {article.away}").lower()))
    return f"{teams[:120].strip('-')}-{fingerprint(article.match_id)}"

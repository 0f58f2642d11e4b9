"""Who may read and who may edit: HTTP Basic for programs, and a signed cookie for the viewer."""

import hmac
import secrets
import time
from base64 import b64decode
from collections import Counter
from typing import NamedTuple

from fastapi import HTTPException, Request
from pydantic import SecretStr

from stream.desk.settings import DeskSettings

_GUESSES = 10
_GUESS_WINDOW_SECONDS = 60


class Account(NamedTuple):
    name: str
    may_edit: bool


class Access:
    def __init__(self, settings: DeskSettings, edit_secret: SecretStr | None) -> None:
        self._settings = settings
        self._passwords = {
            name: password.get_secret_value() for name, password in (settings.readers | settings.editors).items()
        }
        self._guesses: Counter[tuple[str, str]] = Counter()
        self._window = 0
        secret = edit_secret.get_secret_value().encode() if edit_secret else secrets.token_bytes()
        self.cookie_key = hmac.new(secret, ascii(sorted(self._passwords.items())).encode(), "sha256").hexdigest()
        """The same on every replica. A changed password or a removed account ends all sessions."""

    def check(self, request: Request, name: str, password: str) -> Account:
        if self._window != (window := int(time.monotonic() // _GUESS_WINDOW_SECONDS)):
            self._window, self._guesses = window, Counter()
        known = self._passwords.get(name)
        guesser = (request.client.host if request.client else "", name if known else "")
        if self._guesses[guesser] >= _GUESSES:
            wait = {"Retry-After": str(_GUESS_WINDOW_SECONDS)}
            raise HTTPException(429, "Too many wrong passwords. Try again in a minute.", wait)
        if known is None or not hmac.compare_digest(known.encode(), password.encode(errors="replace")):
            self._guesses[guesser] += 1
            raise _unauthorized(request, "That name and password do not match.")
        return self._account(name)

    def account(self, request: Request) -> Account | None:
        scheme, _, encoded = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "basic":
            # FastAPI's own reader takes only ASCII, and editors' names are not.
            try:
                name, _, password = b64decode(encoded).decode().partition(":")
            except ValueError:
                raise _unauthorized(request, "The credentials are not base64 of UTF-8.") from None
            return self.check(request, name, password)
        name = request.session.get("name", "")
        return self._account(name) if name in self._passwords else None

    async def reader(self, request: Request) -> None:
        if self._settings.reading_needs_account and self.account(request) is None:
            raise _unauthorized(request, "Sign in to read this desk.")

    async def editor(self, request: Request) -> str:
        if not self._settings.editors:
            raise HTTPException(403, "This desk is read-only: no editors are configured under [desk.editors].")
        account = self.account(request)
        if account is None:
            raise _unauthorized(request, "Sign in as an editor.")
        if not account.may_edit:
            raise HTTPException(403, f"{account.name} may read, but not edit.")
        return account.name

    def _account(self, name: str) -> Account:
        return Account(name, name in self._settings.editors)


def _unauthorized(request: Request, message: str) -> HTTPException:
    # A challenge would make the browser open its own password box over the viewer's.
    viewer = "x-requested-with" in request.headers or request.headers.get("accept") == "text/event-stream"
    return HTTPException(
        401, message, None if viewer else {"WWW-Authenticate": 'Basic realm="Pressbox", charset="UTF-8"'}
    )

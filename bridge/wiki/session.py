"""A logged-in connection to the wiki's API."""

import re
import time
from datetime import datetime
from email.message import Message
from http.cookiejar import Cookie
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

import mwclient
import requests

from footpath.bridge.wiki import errors
from footpath.bridge.wiki.clock import CLOCK
from footpath.bridge.wiki.failures import explain
from footpath.config.settings import WikiSettings

PROTOCOL = 1
LOST_LOGIN = ("assertuserfailed", "badtoken", "readapidenied")
MAX_LAG_SECONDS = 5
IDLE_SECONDS = 1
"""A web server may close an idle connection just as it is used again. Apache's five seconds are also our poll."""


class _InternalCookies(requests.cookies.RequestsCookieJar):
    """A wiki scopes its cookies to its public address. These go back to whichever address set them."""

    def make_cookies(self, response: Any, request: Any) -> list[Cookie]:
        scope = "domain|path" if request.type == "https" else "domain|path|secure"
        headers = Message()
        for line in response.info().get_all("Set-Cookie", []):
            headers["Set-Cookie"] = re.sub(rf";\s*(?:{scope})\b[^;]*", "", line, flags=re.IGNORECASE)
        unscoped: Any = SimpleNamespace(info=lambda: headers)
        return list(super().make_cookies(unscoped, request))


class Session:
    def __init__(self, settings: WikiSettings) -> None:
        if not settings.api_url:
            raise errors.WikiError(
                "No wiki is configured. Run `footpath install PATH`, or set FOOTPATH_WIKI__API_URL, "
                "FOOTPATH_WIKI__USER and FOOTPATH_WIKI__PASSWORD."
            )
        self._settings = settings
        self._site: Any = None
        self._token, self._used_at = "", 0.0

    def call(self, action: str, *, writes: bool = False, **parameters: str | int) -> Any:
        """Logs in when needed. Nothing else is retried here: the caller knows what is safe to repeat."""
        try:
            try:
                return self._post(action, writes, parameters)
            except mwclient.errors.APIError as error:
                if error.code not in LOST_LOGIN:
                    raise
                self._site = None
                return self._post(action, writes, parameters)
        except (requests.RequestException, mwclient.errors.MwClientError) as error:
            raise explain(error, self._settings) from error

    def _post(self, action: str, writes: bool, parameters: dict[str, str | int]) -> Any:
        if not self._site:
            self._site, self._token = self._log_in(), ""
        elif time.monotonic() > self._used_at + IDLE_SECONDS:
            self._site.connection.close()
        fixed: dict[str, str | int] = {"assert": "user", "curtimestamp": 1, "protocol": PROTOCOL}
        if writes:
            self._token = self._token or _token(self._site, "csrf")
            fixed |= {"maxlag": MAX_LAG_SECONDS, "token": self._token}
        asked_at = time.monotonic()
        answer = _ask(self._site, action, **parameters, **fixed)
        self._used_at = time.monotonic()
        CLOCK.follow(datetime.fromisoformat(answer["curtimestamp"]).timestamp(), asked_at)
        return answer[action]

    def _log_in(self) -> Any:
        """mwclient's own login hides the wiki's errors, and can loop for ever where sessions are lost."""
        url = urlsplit(self._settings.api_url)
        options: dict[str, object] = {"timeout": self._settings.timeout_seconds}
        if self._settings.ca_file:
            options["verify"] = str(self._settings.ca_file)
        site = mwclient.Site(
            url.netloc,
            path=url.path.removesuffix("api.php"),
            scheme=url.scheme,
            clients_useragent="Footpath",
            connection_options=options,
            max_retries=0,
            do_init=False,
        )
        site.connection.cookies = _InternalCookies()
        site.connection.hooks["response"].append(_refuse_redirect)
        login = {"lgname": self._settings.user, "lgpassword": self._settings.password.get_secret_value()}
        outcome = _ask(site, "login", lgtoken=_token(site, "login"), **login)["login"]
        if outcome["result"] != "Success":
            raise mwclient.errors.LoginError(site, outcome["result"], outcome.get("reason", f"{outcome['result']}."))
        return site


def _refuse_redirect(response: requests.Response, **_: object) -> None:
    """Following one would drop a POST's fields, or take the password to another address."""
    if response.is_redirect:
        raise requests.TooManyRedirects(response=response)


def _ask(site: Any, action: str, **parameters: str | int) -> Any:
    answer = site.raw_api(action, retry_on_error=False, formatversion=2, **parameters)
    match answer:
        case {"error": {"code": code, "info": info}}:
            raise mwclient.errors.APIError(code, info, None)
        case dict() if action in answer:
            return answer
    raise mwclient.errors.InvalidResponse


def _token(site: Any, kind: str) -> str:
    return str(_ask(site, "query", meta="tokens", type=kind)["query"]["tokens"][f"{kind}token"])

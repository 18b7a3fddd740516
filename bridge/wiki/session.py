"""A logged-in connection to the wiki's API, with every failure turned into an error that names the fix."""

import re
from email.message import Message
from http.cookiejar import Cookie
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

import mwclient
import requests

from footpath.bridge.wiki import errors
from footpath.config.settings import WikiSettings

PROTOCOL = 1
LOST_LOGIN = ("assertuserfailed", "badtoken", "readapidenied")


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
            raise self._explain(error) from error

    def _post(self, action: str, writes: bool, parameters: dict[str, str | int]) -> Any:
        self._site = self._site or self._log_in()
        token = {"token": self._site.get_token("csrf")} if writes else {}
        fixed = {"assert": "user", "formatversion": 2, "protocol": PROTOCOL}
        answer = self._site.raw_api(action, retry_on_error=False, **fixed, **parameters, **token)
        if "error" in answer:
            raise mwclient.errors.APIError(answer["error"]["code"], answer["error"]["info"], None)
        return answer[action]

    def _log_in(self) -> Any:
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
        site.login(self._settings.user, self._settings.password.get_secret_value())
        return site

    def _explain(self, error: Exception) -> errors.WikiError:
        url, user = self._settings.api_url, self._settings.user
        match error:
            case requests.exceptions.SSLError():
                return errors.CertificateError(
                    f"The certificate of {url} is not trusted. For a private CA, set wiki.ca_file to its certificate."
                )
            case requests.HTTPError(response=response) if response is not None:
                return errors.UnreachableError(
                    f"{url} answered {response.status_code} {response.reason}. Check wiki.api_url and the wiki's log."
                )
            case requests.RequestException():
                return errors.UnreachableError(f"{url} does not answer. Check wiki.api_url and that the wiki is up.")
            case mwclient.errors.InvalidResponse():
                return errors.UnreachableError(
                    f"{url} did not answer in JSON. Check that wiki.api_url is the wiki's api.php, and the wiki's log."
                )
            case mwclient.errors.LoginError():
                return errors.LoginError(
                    f"The wiki refused the login of {user!r}: {error.info} "
                    "Check wiki.user and wiki.password, or run `footpath install` again."
                )
            case mwclient.errors.APIError():
                return _refusal(error.code, error.info, user)
        return errors.WikiError(f"The wiki at {url} is too busy to answer ({type(error).__name__}). Try again later.")


def _refusal(code: str, info: str, user: str) -> errors.WikiError:
    match code:
        case "readonly":
            return errors.ReadOnlyError()
        case "footpath-protocol":
            return errors.ProtocolError(f"{info} Run `footpath install` to bring the extension in step.")
        case "badvalue" if "action" in info:
            return errors.NoExtensionError("The wiki does not load the Footpath extension. Run `footpath install`.")
        case "permissiondenied" | "readapidenied":
            return errors.NoRightError(
                f"{user!r} may not sync. Put the account in the group `footpath`, "
                "and give its bot password the grant `footpath`."
            )
        case "assertuserfailed":
            return errors.LoginError(
                f"The wiki forgets the login of {user!r} at once. Check its session cache, and any proxy between."
            )
    return errors.WikiError(f"The wiki answered with the error {code}: {info}")

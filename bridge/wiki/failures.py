"""Turns each way in which a call can fail into an error that names the fix."""

import mwclient
import requests

from footpath.bridge.wiki import errors
from footpath.config.settings import WikiSettings


def explain(error: Exception, settings: WikiSettings) -> errors.WikiError:
    url, user = settings.api_url, settings.user
    match error:
        case requests.RequestException():
            return _unreached(error, settings)
        case mwclient.errors.InvalidResponse():
            return errors.UnreachableError(
                f"{url} did not answer in the API's JSON. "
                "Check that wiki.api_url is the wiki's api.php, and the wiki's log."
            )
        case mwclient.errors.LoginError():
            return errors.LoginError(
                f"The wiki refused the login of {user!r}: {error.info} "
                "Check wiki.user and wiki.password, or run `footpath install` again."
            )
        case mwclient.errors.APIError():
            return _refusal(error.code, error.info, user)
        case mwclient.errors.MaximumRetriesExceeded():
            return errors.WikiError(f"The wiki at {url} is too busy: its database replicas lag. Try again later.")
    return errors.WikiError(f"The API at {url} cannot be used ({type(error).__name__}). Check the wiki's log.")


def _unreached(error: requests.RequestException, settings: WikiSettings) -> errors.WikiError:
    url = settings.api_url
    match error:
        case requests.exceptions.SSLError():
            return errors.CertificateError(
                f"The certificate of {url} is not trusted. For a private CA, set wiki.ca_file to its certificate."
            )
        case requests.TooManyRedirects(response=response) if response is not None:
            target = response.headers["Location"].partition("?")[0]
            return errors.UnreachableError(f"{url} redirects to {target}. Set wiki.api_url to the final address.")
        case requests.HTTPError(response=response) if response is not None and response.status_code == 413:
            return errors.WikiError(f"{url} refuses a request as too large. Raise the web server's limit on POSTs.")
        case requests.HTTPError(response=response) if response is not None:
            return errors.UnreachableError(
                f"{url} answered {response.status_code} {response.reason}. Check wiki.api_url and the wiki's log."
            )
        case requests.ReadTimeout():
            return errors.UnreachableError(
                f"{url} does not answer within {settings.timeout_seconds:g} s. "
                "Check the wiki's load, or raise wiki.timeout_seconds."
            )
    return errors.UnreachableError(f"{url} does not answer. Check wiki.api_url and that the wiki is up.")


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
    if code.startswith("internal_api_error_"):  # its text differs with each request, so it would flood the log
        return errors.WikiError(f"The wiki failed with {code.removeprefix('internal_api_error_')}. See its log.")
    return errors.WikiError(f"The wiki answered with the error {code}: {info}")

"""The links between the sidecar and the extension, all tested by one call that changes nothing."""

import hmac
from collections.abc import Generator, Iterator
from importlib.metadata import version

from footpath.bridge.install.findings import Finding, Verdict
from footpath.bridge.wiki import errors
from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.messages import Pull
from footpath.config.masking import masked
from footpath.config.settings import WikiSettings

FAILED_LINKS = {
    errors.UnreachableError: "address",
    errors.CertificateError: "certificate",
    errors.LoginError: "login",
    errors.NoExtensionError: "extension",
    errors.NoRightError: "right",
    errors.ProtocolError: "protocol",
}


def check_connection(wiki: Wiki, settings: WikiSettings) -> Generator[Finding, None, Pull | None]:
    """Returns the wiki's answer, unless a broken link kept it from coming."""
    working = {
        "address": masked(settings.api_url),
        "certificate": "trusted" if settings.api_url.startswith("https:") else "none, as the address is plain HTTP",
        # MediaWiki takes no logins in read-only mode.
        "writing": "the wiki is not read-only",
        "login": settings.user,
        "extension": "loaded",
    }
    try:
        pull = wiki.pull()
    except errors.WikiError as error:
        failure = _explain(error)
        if failure.link != "wiki":
            for link, text in working.items():
                if link == failure.link:
                    break
                yield Finding(link, Verdict.OK, text)
        yield failure
        return None
    working |= {"right": "footpath-sync", "protocol": "the same on both sides", "tables": "there"}
    yield from (Finding(link, Verdict.OK, text) for link, text in working.items())
    yield from _check_answer(pull, settings)
    return pull


def _explain(error: errors.WikiError) -> Finding:
    if getattr(error.__cause__, "code", "") in ("footpath-tables", "internal_api_error_DBQueryError"):
        fix = "Run `footpath install`, or `php maintenance/run.php update` in the wiki."
        return Finding("tables", Verdict.BROKEN, f"The wiki cannot read Footpath's tables. {fix}")
    if isinstance(error, errors.ReadOnlyError):
        fix = "Nothing is recorded or published until $wgReadOnly, or the database's own lock, is lifted."
        return Finding("writing", Verdict.BROKEN, f"The wiki is read-only. {fix}")
    return Finding(FAILED_LINKS.get(type(error), "wiki"), Verdict.BROKEN, str(error))


def _check_answer(pull: Pull, settings: WikiSettings) -> Iterator[Finding]:
    if pull.version == version("footpath"):
        yield Finding("version", Verdict.OK, pull.version)
    else:
        versions = f"The extension is {pull.version} and the sidecar {version('footpath')}."
        yield Finding("version", Verdict.WARNING, f"{versions} Run `footpath install` to bring them in step.")

    secret = settings.secret.get_secret_value()
    if secret and pull.secret_proof == hmac.new(secret.encode(), b"footpath", "sha256").hexdigest():
        yield Finding("secret", Verdict.OK, "the same on both sides")
    else:
        fix = "Give both the same value, or run `footpath install`."
        yield Finding("secret", Verdict.BROKEN, f"wiki.secret is empty or is not the wiki's $wgFootpathSecret. {fix}")

    if pull.related:
        yield Finding("switch", Verdict.OK, "related pages are on")
    else:
        yield Finding("switch", Verdict.WARNING, "Related pages are off. Set $wgFootpathRelated = true in the wiki.")

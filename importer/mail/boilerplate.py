"""Removes what programs add to a message: footers, disclaimers, notices and encoded data."""

import re
from itertools import groupby

from footpath.importer.mail.lines import GAP, RULE

_NEXT_PART = re.compile(r"^(?:-{5,20} ?next part ?-{5,20}|-{14} [^\n-]{1,30} -{14})$", re.MULTILINE)
_SCRUBBED = re.compile(
    r"\s*(?:An? [^\n]{0,60}(?:scrubbed|removed)|Skipped content of type|[^\n]{0,80}\.\.\.\n(?:Name|URL|Nom) ?:)"
)
_NOTICE = re.compile(
    r"""\s*(?:\[\[.{0,80}(?:deleted|removed|elided).{0,20}\]\] | \[Non-text\ portions.* | \[(?:cid|image):.{0,100}\]
      | (?:Sent|Envoy.|Enviado|Inviato)\ (?:from|de|desde|da|via|with|using)\ (?:my|mon|mi|meu|the\ .*Nabble|Mail
      |Yahoo|Outlook|iP).{0,70}
      | This\ (?:mail|message)\ was\ sent\ (?:through|using).*
      | Von\ meinem\ .{1,30}\ gesendet | Get\ Outlook\ for.* | View\ this\ message\ in\ context:.*
      | -----BEGIN\ PGP\ SIGNED\ MESSAGE----- | Hash:\ (?:SHA|MD5|RIPEMD)\d* | <<.{1,80}\.\w{2,4}>>
      | (?:Content-(?:Type|Transfer-Encoding|Disposition)|X-(?:Virus|MIME|Spam)-\w+|Received-SPF):\ .*
      | This\ is\ a\ multi-?part\ message\ in\ MIME.*
      | [A-Za-z0-9+/]{64,76}={0,2} | M[!-`]{60} | begin\ [0-7]{3}\ \S+ | \{\{dropped.{0,6}\}\}
    )$""",
    re.VERBOSE,
)
FOOTER = re.compile(
    r"mailing list|/listinfo\b|\bun\]?subscribe|posting.guide|you received this message because|yahoo! groups"
    r"|to view this discussion|for additional commands|do you yahoo|liste de diffusion|mailingliste|lista de correo",
    re.IGNORECASE,
)
_SURE_FOOTER = re.compile(
    r"\s*(?:to unsubscribe\b|you received this message because|do you yahoo|-----BEGIN PGP SIGNATURE"
    r"|\S+ mailing list(?: --|$)"
    r"|\S+ at \S+ mailing list|no virus found in this|this (?:e-?mail|message) (?:has been|was) (?:checked|scanned))",
    re.IGNORECASE,
)
_LEGAL = re.compile(
    r"(?<![a-z])(?:confidential|privileged|intended (?:\w+ ){0,2}(?:recipient|for|only|solely)|addressee|in error"
    r"|notify (?:the sender|us)"
    r"|prohibited|unauthori[sz]ed|disclaimer|liability|viruses|do not necessarily|this (?:e-?mail|communication)"
    r"|any attachments|[{\[]{2}dropped|vertraulich|irrt.mlich|adressat|confiden[ct]i[ea]l|destinata(?:ire|rio)"
    r"|vertrouwelijk)"
)
_LIST_PAGE = re.compile(r"/listinfo/(\w[\w.+-]{0,60}\w)")
_COMPANY = re.compile(r"\b(?:[Rr]egistered|[Rr]egulated|[Cc]ompany|monitor|e-?mail|communication)\b")


def without_attachments(text: str) -> str:
    """Pipermail leaves a notice for each, after a line of its own."""
    parts = _NEXT_PART.split(text) if "-----" in text else [text]
    return "\n".join(part for part in parts if not _SCRUBBED.match(part))


def list_in_footer(text: str) -> str:
    """The name in the last link to a list's page at Mailman."""
    found = _LIST_PAGE.match(text, max(text.rfind("/listinfo/"), 0))
    return found[1].lower() if found else ""


def without_boilerplate(lines: list[str]) -> list[str]:
    kept: list[str] = []
    lines = ["" if line not in ("", GAP) and _NOTICE.match(line[:300]) else line for line in lines]
    in_armour = in_small_print = False
    for is_text, run in groupby(lines, lambda line: line not in ("", GAP)):
        paragraph = list(run)
        if is_text:
            text = " ".join(paragraph)
            legal = _disclaimer_start(paragraph, text)
            goes_on = in_small_print and bool(_LEGAL.search(text.lower()) or _COMPANY.search(text))
            in_small_print = goes_on or legal < len(paragraph)
            end = 0 if in_armour or goes_on else min(_footer_start(paragraph), legal)
            in_armour = (in_armour or "-----BEGIN PGP SIGNATURE" in text) and "-----END PGP" not in text
            del paragraph[end:]
        kept += paragraph
    return kept


def _footer_start(paragraph: list[str]) -> int:
    for at, line in enumerate(paragraph):
        if _SURE_FOOTER.match(line[:200]):
            return at
        if RULE.match(line) and len(paragraph) - at < 12 and FOOTER.search(" ".join(paragraph[at + 1 : at + 3])):
            return at
    return len(paragraph)


def _disclaimer_start(paragraph: list[str], text: str) -> int:
    signs = set(_LEGAL.findall(text.lower())) if len(text) > 40 or "dropped" in text else set()
    if not signs & {"{{dropped", "[[dropped"} and (len(signs) < 3 or "<-" in text):
        return len(paragraph)
    return max(next((at for at, line in enumerate(paragraph) if _LEGAL.search(line.lower())), 0) - 1, 0)

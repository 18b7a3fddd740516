"""Knows mail that is no part of a discussion: bounces, automatic replies, digests, announcements and spam."""

import re
from collections.abc import Mapping

from footpath.importer.mail.lines import URL
from footpath.importer.mail.phrases import SEEKS, any_of
from footpath.importer.mail.reading import Reading
from footpath.importer.mail.subjects import read_subject

WITHHELD = "not for archives"


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_DAEMON = _any(r"mailer.daemon|\bpostmaster\b|mail delivery (?:sub)?system|\bantivirus\b")
_SUBJECTS = {
    "bounce": _any(
        r"^(?:undeliver(?:able|ed)|returned mail|failure notice|non.?delivery|unzustellbar|non remis)\b",
        r"^(?:mail )?delivery (?:status notification|failure|failed|has failed|notification|report)",
        r"^warning: (?:could not send|message .{0,40}delayed)|^virus (?:found|detected|alert|warning|in your)",
        r"awaits moderator approval",
    ),
    "auto-reply": _any(
        r"^(?:auto(?:matic|mated|matische?)?[ -]?(?:reply|response|antwort)|auto:|abwesenheit|réponse automatique)",
        r"^(?:respuesta automática|risposta automatica)|^out of (?:the )?office|\bis out of (?:the )?office",
        r"\bist außer haus|\best absent|^(?:i am )?(?:away from (?:my|the) |on vacation)",
    ),
    "administration": _any(
        r"^\W*(?:please )?(?:un)?subscribe(?: me)?(?: please)?\W*$|^(?:remove me|test|testing|test message)\W*$",
        r"mailing list memberships reminder|^confirm [0-9a-f]{20}|^welcome to the .{1,60} mailing list",
    ),
}
_ANNOUNCING_TAG = _any(r"^ann(?:ounce(?:ment)?)?$|-(?:announce|pkgs|jobs)$|^(?:jobs?|cfp|release)$")
_ANNOUNCING = _any(
    r"^(?:ann|announce|announcing|announcement|cfp|jobs?|course|workshop|webinar)\b ?[:*!-]|\bannounc(?:ing|ement)\b",
    r"\bcall for (?:papers|abstracts|participation|proposals)|\b(?:is|been|now) (?:released|available)\W*$"
    r"|\breleased\W*$",
    r"\bjob (?:opening|offer|opportunit|posting|ad\b|vacanc)|\bvacanc(?:y|ies)\b|\bpost-?doc|\bstudentship",
    r"\b(?:positions?|openings?) (?:available|open)\b|\b(?:faculty|research|phd|open) positions?\b",
)
_EVENT = _any(r"\b(?:courses?|workshops?|conference|seminar|symposium|webinar|summer school|professor|lecturer)\b")
_MAY_ANNOUNCE = _any(
    _EVENT.pattern,
    r"\b(?:training|meeting|positions?|jobs?|newsletter|volume \d+|roundup)\b",
    r"\bnew\b.{0,30}\b(?:version|release|package|book|library)|\b(?:version|release|v) ?\d|\b\d+\.\d+|\bupdated?\b",
)
_ANNOUNCES = any_of(
    r"(?:pleased|happy|proud|like|glad|delighted|excited) to announce|we are (?:hiring|seeking|recruiting)",
    r"applications are invited|invites applications|registration (?:is|fee|deadline)|to register\b"
    r"|early.bird",
    r"(?:has|have) (?:just |now )?(?:been )?(?:released|uploaded)|a new (?:package|version|release)\b"
    r"|is now available"
    r"|successful (?:candidate|applicant)",
    r"send (?:your |a )?(?:cv|resume)|equal opportunity|will be held\b|tenure.track|to apply for\b"
    r"|applicants\b",
)
_SPAM = any_of(
    r"(?:viagra|cialis|casino|lottery|next of kin|beneficiary|million (?:us )?(?:united states )?dollars)\b",
    r"(?:click here|act now|order now|buy now|limited time|risk.free|100% free|make money|work from home)\b",
    r"(?:you have won|dear friend|business proposal|strictly confidential|lowest prices?|no prescription)\b",
    r"(?:special offer|weight loss|verify your account|money.back|transfer of funds|claim your)\b",
)
_AWAY = _any(r"\bI(?: am|'m| will be) (?:currently )?(?:out of (?:the )?office|on (?:vacation|leave|holiday))")


def junk_by_header(fields: Mapping[str, str], sender: str, subject_line: str) -> str:
    """`fields` has lower-case names. Gives the reason to drop a message, or ""."""
    subject = read_subject(subject_line)
    if _DAEMON.search(sender) or "delivery-status" in fields.get("content-type", "") or "x-failed-recipients" in fields:
        return "bounce"
    if fields.get("auto-submitted", "").lower().startswith("auto-replied") or fields.keys() & {
        "x-autoreply",
        "x-autorespond",
    }:
        return "auto-reply"
    if any(fields.get(name, "").lower().startswith("yes") for name in ("x-spam-flag", "x-spam-status", "x-spam")):
        return "spam"
    if fields.get("x-no-archive", "").lower().startswith("yes") or fields.get("archive", "").lower().startswith("no"):
        return WITHHELD
    if "control" in fields or (not subject.is_reply and "multipart/digest" in fields.get("content-type", "")):
        return "administration"
    return next((reason for reason, pattern in _SUBJECTS.items() if pattern.search(subject.text)), "")


def junk_by_text(subject_line: str, reading: Reading, *, opens: bool, has_replies: bool) -> str:
    """Only a message that opens a thread can be spam or an announcement, and one that asks needs more signs."""
    subject, text = read_subject(subject_line), reading.body.prose[:3000].lower()
    if len(text) < 500 and _AWAY.match(text.lstrip()):
        return "auto-reply"
    if not opens:
        return ""
    spam = len(set(_SPAM.findall(f"{subject.text.lower()}\n{text}")))
    links = URL.findall(text)
    spam += 2 * (len(links) > len(set(links)) and len(text) < 200 * len(links) + 400 and not reading.body.has_code)
    if spam >= 4 or (spam >= 2 and not reading.asks):
        return "spam"
    if any(map(_ANNOUNCING_TAG.search, subject.tags)) or (_ANNOUNCING.search(subject.text) and not reading.asks):
        return "announcement"
    signs = len(_ANNOUNCES.findall(text)) + bool(_MAY_ANNOUNCE.search(subject.text))
    signs += bool(_EVENT.search(subject.text) and "?" not in subject.text)
    if not (reading.seeks or "?" in subject.text or SEEKS.search(subject.text.lower())):
        return "announcement" if signs or not has_replies else ""
    return "announcement" if signs >= 3 or (signs == 2 and not reading.asks) else ""

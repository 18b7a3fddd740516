"""What a run has left in the store, in the wiki and at the mail server, as rows that can be compared."""

import time
from collections import Counter
from dataclasses import astuple

from footpath.bridge.store import authors, importance, model_file, pages, ratings, tallies, totals, views

IN_THE_WIKI = {
    "published lists": "SELECT fpe_page, fpe_rank, fpe_target, fpe_reason, fpe_linked FROM footpath_entry",
    "descriptions": "SELECT fpp_page, fpp_revision, fpp_description FROM footpath_page",
    "published scores": "SELECT fpsc_page, fpsc_score, fpsc_readers, fpsc_seconds, fpsc_ratings FROM footpath_score",
    "published authors": "SELECT fpa_page, fpa_user, fpa_share FROM footpath_author",
    "order of questions": "SELECT fqu_page, fqu_demand, fqu_ratings, fqu_answers, fqu_wanted FROM footpath_question",
    "order of answers": "SELECT fst_page, fst_dispute, fst_attached FROM footpath_standing",
    "notices": "SELECT fpn_key, fpn_kind, fpn_user FROM footpath_notice",
    "web notifications": "SELECT event_type, notification_user FROM echo_notification "
    "JOIN echo_event ON event_id = notification_event WHERE event_type LIKE 'footpath%'",
}


def outcome(rig):
    """How often each row occurs, by its kind."""
    published = {name: rig.wiki.sql(query) for name, query in IN_THE_WIKI.items()}
    return {name: Counter(rows) for name, rows in (_stored(rig) | _learned(rig) | published | _mailed(rig)).items()}


def differences(expected, found):
    return [
        f"{name}: {label} {rows.total()} of {expected[name].total()}, such as {str(next(iter(rows)))[:300]}"
        for name in expected
        for label, rows in (("lacks", expected[name] - found[name]), ("adds", found[name] - expected[name]))
        if rows
    ]


def _stored(rig):
    with rig.store.reading() as transaction:
        return {
            "views": list(zip(*(column.tolist() for column in astuple(views.current(transaction))), strict=True)),
            "sealed pages": totals.read(transaction).ids.tolist(),
            "tallies": list(tallies.recent(transaction, time.time()).items()),
            "pages": map(repr, pages.since(transaction)[0]),
            "ratings": ratings.everything(transaction),
            "importance ratings": [one._replace(rated=0) for one in importance.everything(transaction)],
            "authors": [(page, *one) for page, all_ in authors.shares(transaction).items() for one in all_.items()],
            "edits": [(page, edit) for page, edits in authors.edits(transaction).items() for edit in edits],
        }


def _learned(rig):
    model = model_file.MODEL.read(rig.settings.home).model
    ids, (sources, targets, counts) = model.catalogue.id_at, model.strengths.pairs.entries()
    return {
        "link strengths": zip(ids[sources].tolist(), ids[targets].tolist(), *counts.T.tolist(), strict=True),
        "reader counts": zip(ids.tolist(), *model.strengths.totals.T.tolist(), strict=True),
    }


def _mailed(rig):
    """Each Message-ID counts once. One that is not its notice's own has no key, so it matches nothing."""
    notices = rig.wiki.sql("SELECT fpn_token, fpn_key FROM footpath_notice")
    keys = {f"<footpath.{token.decode()}@example.org>": key for token, key in notices}

    def named(mails):
        return [(keys.get(one, one), to) for one, to in {(mail["Message-ID"], str(mail["To"])) for mail in mails}]

    return {"mail taken": named(rig.sink.taken), "mail offered": named(rig.sink.taken + rig.sink.refused)}

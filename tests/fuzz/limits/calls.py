"""The sidecar's calls to the wiki."""

import json
from functools import partial

from tests.extension.demand import ranked
from tests.extension.protocol import listing
from tests.fuzz.limits.visitors import wiki_trial

SCORE = dict.fromkeys(("score", "readers", "seconds", "kept", "rating", "ratings", "pagerank", "hits", "activation"), 4)
SCORE |= {name: [] for name in ("authors", "trend", "edits", "sources", "destinations", "wanted")}
TOPIC = {"parent": 0, "name": "Pears", "pages": 3, "x": 0, "y": 0, "links": [], "overview": 0, "unwritten": True}
LISTS = {
    "acknowledge": {"events": lambda n: f"{n:032x}"},
    "pages": {"pages": int},
    "revisions": {"pages": lambda n: {"title": f"Absent {n}", "after": 0, "seal": ""}},
    "publish": {"lists": lambda n: listing(n, *range(1, 17))},
    "scores": {"scores": lambda n: SCORE | {"page": n}, "gone": int},
    "notify": {
        "notices": lambda n: {"key": f"k{n}", "kind": "change", "user": 1, "page": n, "revision": 2, "since": 1}
    },
    "report": {"users": int, "headlines": lambda n: {"finding": f"Finding {n}", "detail": ""}},
    "answers": {"standings": lambda n: {"page": n, "dispute": "", "restsOn": 0, "attached": []}, "gone": int},
    "questions": {"questions": ranked, "groups": lambda n: {"id": n, "name": "Pears"}, "unreached": int, "gone": int},
    "topics": {
        "topics": lambda n: TOPIC | {"id": n},
        "members": lambda n: {"page": n, "topics": [1], "authority": 1, "question": False},
        "gone": int,
    },
    "filings": {
        "suggestions": lambda n: {"page": n, "misfiled": "", "categories": [{"category": "Pome", "probability": 0.5}]},
        "gone": int,
    },
    "trials": {"lists": lambda n: {"page": n, "learned": [], "rival": [1], "random": [1]}, "gone": int},
}
"""By module and parameter, a sound item for each number."""


def _call(module, parameter, item, visitors, count):
    value = json.dumps([item(number) for number in range(1, count + 1)]) if item else count
    visitors.sidecar.call(module, token=visitors.sidecar.token, **{parameter: value})
    return ""


for _module in ("pull", "catalogue", "ratings", "importance", "topicstate", "trialstate"):
    wiki_trial(f"`footpath{_module}` `limit`", "outofrange")(partial(_call, _module, "limit", None))
for _module, _parameters in LISTS.items():
    for _parameter, _item in _parameters.items():
        _attempt = partial(_call, _module, _parameter, _item)
        wiki_trial(f"`footpath{_module}` `{_parameter}`", "a list of at most", far=10, quick=False)(_attempt)

"""The people and the sidecar of the wiki on which the extension's limits are tried."""

import itertools
import time
from functools import partial

from demo.api import ApiError
from demo.wiki import ADMIN
from tests.extension.protocol import Sidecar
from tests.fuzz.limits.trial import trial

wiki_trial = partial(trial, on_wiki=True)


class Visitors:
    def __init__(self, wiki):
        self.wiki, self.admin, self.sidecar = wiki, wiki.session(ADMIN), Sidecar(wiki)
        self._numbers, self._spare = itertools.count(), []

    def name(self, stem):
        return f"{stem} {next(self._numbers)}"

    def member(self):
        """Has used none of any rate."""
        if not self._spare:
            self._spare = [self.name("Member") for _ in range(30)]
            self.wiki.add_accounts(self._spare)
        return self.wiki.session(self._spare.pop())

    def timed(self, attempt, size):
        """PHP logs it when a request meets a cap."""
        began = time.monotonic()
        try:
            complaint = attempt(self, size)
        except ApiError as error:
            complaint = str(error)
        assert not (errors := self.wiki.take_errors()), errors[:2000]
        return complaint, f"{time.monotonic() - began:.2f} s by the clock"

"""The trials' results, which name no reader. The wiki holds what they were computed from."""

from footpath.bridge.store.facts import Fact
from footpath.lab.trials.records import TrialResult

RESULTS = Fact[list[TrialResult]]("trials", list[TrialResult], [])
"""The latest trial first."""

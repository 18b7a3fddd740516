"""The short forms of what needs a wiki, with PHP under caps."""

from random import Random

import pytest

from tests.fuzz.beacons import Beacons
from tests.fuzz.functions import Functions
from tests.fuzz.limits.every import TRIALS
from tests.fuzz.limits.visitors import Visitors
from tests.fuzz.throwaway import SETTINGS


@pytest.fixture(scope="module")
def wiki(open_wiki):
    with open_wiki(settings=SETTINGS) as opened:
        yield opened


def test_whatever_a_beacon_gets_into_the_outbox_both_stores_take(wiki, mariadb_store_url):
    fuzzer = Beacons(wiki, ["", mariadb_store_url])
    for number in range(2):
        fuzzer.round(Random(number))
    assert "recorded" in fuzzer.summary()
    assert "invalid" in fuzzer.summary()


def test_odd_arguments_to_the_parser_functions_stay_text(wiki):
    fuzzer = Functions(wiki)
    for number in range(8):
        fuzzer.round(Random(number))
    assert "saved" in fuzzer.summary()


def test_the_wikis_limits_hold_under_caps(wiki):
    visitors = Visitors(wiki)
    for trial in TRIALS.values():
        if trial.on_wiki and trial.quick:
            trial.run(visitors)

"""The extension's client for the query service."""

import time

import pytest

from tests.extension.protocol import for_you, status
from tests.extension.service import StandIn


def is_fallback(orchard):
    return [page["pageid"] for page in for_you(orchard.anonymous(), orchard.fruit[0])] == orchard.fruit[10:]


def test_requests_are_signed_and_pass_no_proxy(orchard, service):
    proxy = StandIn(orchard.wiki.secret)
    address = f"http://127.0.0.1:{proxy.port}"
    orchard.wiki.configure(f"$wgHTTPProxy = $wgLocalHTTPProxy = '{address}'; putenv( 'http_proxy={address}' );")
    service.recommend(orchard.fruit[1])
    assert [page["title"] for page in for_you(orchard.anonymous(), orchard.fruit[0])] == ["Fruit 1"]
    proxy.stop()


def test_a_configured_address_beats_the_reported_port_and_port_zero_is_no_service(orchard, service):
    orchard.sidecar.acknowledge([], status(servicePort=0, starters=orchard.fruit[10:]))
    assert is_fallback(orchard)
    assert service.requests == []
    orchard.wiki.configure(f"$wgFootpathServiceUrl = 'http://127.0.0.1:{service.port}/';")
    assert not is_fallback(orchard)


@pytest.mark.parametrize("cache", ["CACHE_ACCEL", "CACHE_NONE"])
def test_a_slow_service_is_waited_for_once_and_briefly(each_orchard, each_service, cache):
    each_orchard.wiki.configure(f"$wgFootpathServiceTimeout = 0.5; $wgMainCacheType = {cache};")
    each_service.stalled = True
    start = time.monotonic()
    assert all(is_fallback(each_orchard) for _ in range(3))
    assert time.monotonic() - start < 15
    assert len(each_service.requests) == 1


def test_after_its_rest_the_service_is_asked_again(orchard, service):
    service.status = 500
    assert is_fallback(orchard)
    service.status = 200
    assert is_fallback(orchard)
    orchard.wiki.configure(r"Wikimedia\Timestamp\ConvertibleTimestamp::setFakeTime( time() + 31 );")
    assert [is_fallback(orchard) for _ in range(3)] == [False] * 3


def test_a_service_that_is_gone_leaves_the_fallback(orchard, service):
    service.stop()
    assert is_fallback(orchard)


@pytest.mark.parametrize("answer", ["busy", {"entries": [{"page": "x"}]}, {"entries": None}])
def test_nonsense_counts_as_a_failure(orchard, service, answer):
    service.answers["/recommend"] = answer
    assert is_fallback(orchard)
    assert is_fallback(orchard)
    assert len(service.requests) == 1


@pytest.mark.parametrize("code", [400, 503])
def test_a_prompt_refusal_shuts_nobody_else_out(orchard, service, code):
    service.status = code
    assert is_fallback(orchard)
    service.status = 200
    assert not is_fallback(orchard)

import socket

import requests
from prometheus_client.parser import text_string_to_metric_families

from footpath.bridge import vitals


def test_a_monitor_sees_the_work_and_an_outage_but_no_reader(pair):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    pair.environment["FOOTPATH_MONITORING__PORT"] = str(port)

    def get(path):
        try:
            return requests.get(f"http://127.0.0.1:{port}/{path}", timeout=20)
        except requests.ConnectionError:
            return None

    def figure(name):
        families = text_string_to_metric_families(answer.text if (answer := get("metrics")) else "")
        return sum(sample.value for family in families for sample in family.samples if sample.name == name)

    with pair.running():
        pair.wait_until(lambda: figure("footpath_model_pages") > 10)
        pair.wait_until(lambda: pair.box("Quince"))
        pulled = figure("footpath_events_total")
        pair.read("192.0.2.7", "Quince", "Fig")
        pair.wait_until(lambda: figure("footpath_events_total") > pulled)
        assert (get("health").json(), figure("footpath_healthy")) == ({"healthy": True, "problems": []}, 1)
        assert not any(word in get("metrics").text for word in ("Quince", "192.0.2.7"))

        pair.wiki.configure("$wgReadOnly = 'Pruning';")
        pair.wait_until(lambda: get("health").status_code == 503)
        assert "the loop is failing" in get("health").json()["problems"]
        assert (figure("footpath_healthy"), figure("footpath_failures_total") > 0) == (0, True)
        pair.wiki.configure("$wgReadOnly = null;")
        pair.wait_until(lambda: "the loop is failing" not in get("health").json()["problems"])


def test_a_loop_that_stops_turning_is_unhealthy():
    health = vitals.Health()
    health.turned_at -= vitals.STALLED_SECONDS + 60
    assert (health.problems(5), health.problems(3600)) == (["the loop has stalled"], [])

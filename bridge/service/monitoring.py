"""`/health` and `/metrics`. They have a port of their own, since a monitor should not hold the wiki's secret."""

from flask import Flask, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from footpath.bridge.service.listening import listen
from footpath.bridge.vitals import HEALTH, HEALTHY
from footpath.config.settings import Settings


def application(poll_seconds: float) -> Flask:
    app = Flask(__name__)

    @app.get("/health")
    def health() -> tuple[dict[str, object], int]:
        problems = HEALTH.problems(poll_seconds)
        return {"healthy": not problems, "problems": problems}, 503 if problems else 200

    @app.get("/metrics")
    def metrics() -> Response:
        HEALTHY.set(not HEALTH.problems(poll_seconds))
        return Response(generate_latest(), content_type=CONTENT_TYPE_LATEST)

    return app


def serve(settings: Settings) -> None:
    if settings.monitoring.port:
        app = application(settings.schedule.poll_seconds)
        listen(app, settings.monitoring, "monitoring", threads=1, max_request_body_size=1)

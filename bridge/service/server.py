"""Takes signed requests over HTTP, in threads beside the sidecar's loop."""

import hmac
import logging
import sys
import time
from collections.abc import Callable
from typing import Any

from flask import Flask, Response, g, request
from pydantic import ValidationError
from werkzeug.exceptions import BadRequest, Forbidden, HTTPException

from footpath.bridge.service.answers import Answer, Answers
from footpath.bridge.service.explore import ExploreAnswers
from footpath.bridge.service.faq import FaqAnswers
from footpath.bridge.service.listening import listen
from footpath.bridge.service.questions import Exploration, Question
from footpath.bridge.vitals import QUERIES
from footpath.bridge.wiki.clock import CLOCK
from footpath.config.errors import FootpathError
from footpath.config.settings import Settings

LARGEST_BODY = 256_000
CLOCK_SECONDS = 300
SWITCH_SECONDS = 0.0002
"""A request waits this long for the interpreter, time and again, while the loop ranks pages."""


def application(answers: Answers, faq: FaqAnswers, explorer: ExploreAnswers, secret: str) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    routes: dict[str, Callable[[Any], Answer]] = {
        "recommend": answers.recommend,
        "interests": answers.interests,
        "views": answers.views,
        "nudge": answers.nudge,
        "similar": faq.similar,
        "answerable": faq.answerable,
        "explore": explorer.explore,
    }

    @app.post(f"/<any({', '.join(routes)}):name>")
    def answer(name: str) -> Answer:
        body = request.get_data()
        expected = hmac.new(secret.encode(), f"/{name}\n".encode() + body, "sha256").hexdigest()
        if not hmac.compare_digest(expected.encode(), request.headers.get("X-Footpath-Signature", "").encode()):
            raise Forbidden("The signature is wrong. wiki.secret must equal $wgFootpathSecret.")
        try:
            question = (Exploration if name == "explore" else Question).model_validate_json(body)
        except ValidationError as error:
            fault = error.errors()[0]
            raise BadRequest(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}") from None
        if abs(question.time - CLOCK.now()) > CLOCK_SECONDS:
            raise Forbidden("The request is too old, or the two clocks differ by over five minutes.")
        return routes[name](question)

    @app.before_request
    def begin() -> None:
        g.began = time.perf_counter()

    @app.after_request
    def measure(response: Response) -> Response:
        path = request.path if request.url_rule else "other"  # or any caller could add labels without end
        QUERIES.labels(path, response.status_code).observe(time.perf_counter() - g.began)
        return response

    app.register_error_handler(HTTPException, lambda error: ({"error": error.description}, error.code))
    app.register_error_handler(FootpathError, lambda error: ({"error": str(error)}, 503))
    return app


def serve(answers: Answers, faq: FaqAnswers, explorer: ExploreAnswers, settings: Settings) -> int:
    """Returns the port."""
    if not (secret := settings.wiki.secret.get_secret_value()):
        logging.getLogger(__name__).warning("wiki.secret is not set, so “For you” shows only the pages for newcomers.")
        return 0
    sys.setswitchinterval(SWITCH_SECONDS)
    app = application(answers, faq, explorer, secret)
    return listen(app, settings.service, "service", max_request_body_size=4 * LARGEST_BODY)

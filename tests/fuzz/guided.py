"""Coverage-guided fuzzing with atheris. Inputs that reached new code are kept for the next run."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from io import StringIO
from pathlib import Path

from demo.mediawiki import CHECKOUT
from tests.fuzz import findings
from tests.fuzz.target import Target, TooSlowError, as_bytes, as_text

LONGEST_INPUT, SLOW_SECONDS, MOST_MEGABYTES = 4096, 2, 1024


@contextmanager
def instrumenting() -> Iterator[None]:
    """Leaves out learning and ranking, since Numba cannot compile instrumented code."""
    import atheris

    paths = (path for layer in ("learner", "recommender") for path in (CHECKOUT / layer).rglob("*.py"))
    numerical = {".".join(("footpath", *path.relative_to(CHECKOUT).with_suffix("").parts)) for path in paths}
    left_out = list(numerical - {"footpath.recommender.exclusions"})
    with (
        redirect_stderr(StringIO()),
        atheris.instrument_imports(include=["footpath"], exclude=left_out, enable_loader_override=False),
    ):
        yield


def fuzz(target: Target, cpu_seconds: float) -> str:
    """In a child, since libFuzzer never returns."""
    corpus = findings.FOLDER / "corpus" / target.name
    corpus.mkdir(parents=True, exist_ok=True)
    log = corpus.with_suffix(".log")
    if not (child := os.fork()):
        with log.open("w") as file:
            os.dup2(file.fileno(), 2)
        _serve(target, corpus, cpu_seconds)
    if status := os.waitpid(child, 0)[1]:
        (findings.folder_of(target.name) / "died").write_text(f"Status {status}. See {log}.")
    steps = re.findall(r"^#(\d+)\s+\w+\s+cov: (\d+)", written := log.read_text(errors="replace"), re.MULTILINE)
    if status or not steps:
        return "died"
    runs, edges = int(written.split()[-1]), steps[-1][1]
    return f"{runs:,} inputs, {edges} edges, the last found by input {next(int(at) for at, n in steps if n == edges):,}"


def _serve(target: Target, corpus: Path, cpu_seconds: float) -> None:
    import atheris

    for number, seed in enumerate(target.seeds):
        (corpus / f"seed{number}").write_bytes(as_bytes(seed))
        target.run(seed, 300)  # the first call may compile kernels
    words = ("".join(f"\\x{byte:02x}" for byte in as_bytes(word)[:60]) for word in target.words())
    corpus.with_suffix(".dict").write_text("".join(f'"{word}"\n' for word in words))
    end, runs = time.process_time() + cpu_seconds, 0

    def one(data: bytes) -> None:
        nonlocal runs
        runs += 1
        try:
            target.run(as_text(data), SLOW_SECONDS)
        except (Exception, TooSlowError) as error:
            findings.keep(target.name, as_text(data), error)
        if time.process_time() > end:
            os.write(2, f"\n{runs}\n".encode())
            os._exit(0)

    options = {
        "dict": corpus.with_suffix(".dict"),
        "max_len": LONGEST_INPUT,
        "rss_limit_mb": MOST_MEGABYTES,
        "artifact_prefix": f"{findings.folder_of(target.name)}/",
        "report_slow_units": 1000,
    }
    atheris.Setup(["fuzz", str(corpus), *(f"-{name}={value}" for name, value in options.items())], one)
    atheris.Fuzz()

"""Tries each limit in docs/limits.md at its figure, just past it and far past it."""

import argparse
import os
import sys
from contextlib import ExitStack


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz.limits", description=__doc__)
    parser.add_argument("words", nargs="*", metavar="WORDS", help="only the limits whose names hold any of these")
    parser.add_argument("--half", choices=("sidecar", "wiki"), help="only the limits of that half")
    parser.add_argument("--quick", action="store_true", help="only those that the tests try")
    options = parser.parse_args()
    # A child would wait for ever for OpenMP's threads, which it does not inherit.
    os.environ["OMP_THREAD_LIMIT"] = "1"
    from tests.fuzz.limits.every import TRIALS, service
    from tests.fuzz.limits.visitors import Visitors
    from tests.fuzz.throwaway import running_wiki

    chosen = [
        trial
        for trial in sorted(TRIALS.values(), key=lambda trial: trial.on_wiki)
        if any(words in trial.what for words in options.words or [""])
        and options.half != ("sidecar" if trial.on_wiki else "wiki")
        and (trial.quick or not options.quick)
    ]
    failed, visitors = 0, None
    if not all(trial.on_wiki for trial in chosen):
        service.warm_up()
    with ExitStack() as stack:
        for trial in chosen:
            if trial.on_wiki and not visitors:
                visitors = Visitors(stack.enter_context(running_wiki()))
            try:
                print(f"{trial.what}: {trial.run(visitors)}", flush=True)
            except AssertionError as error:
                print(f"FAILED {error}", flush=True)
                failed += 1
    print(f"{len(chosen) - failed} of {len(chosen)} limits hold.")
    return bool(failed or not chosen)


if __name__ == "__main__":
    sys.exit(main())

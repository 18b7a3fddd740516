"""Fuzzes the parsers, one after another. docs/fuzzing.md says how to read what it finds."""

import argparse
import shutil
import sys
import warnings
from contextlib import nullcontext
from pathlib import Path

from tests.fuzz import findings, guided
from tests.fuzz.pump import SLOW_SECONDS, pump
from tests.fuzz.target import as_text

ON_A_WIKI = ("beacon", "functions")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help="all by default")
    parser.add_argument("--seconds", type=float, default=30, help="for each target")
    parser.add_argument("--seed", type=int, default=0, help="for --pump, beacon and functions")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--pump", action="store_true", help="look for time that grows faster than the input")
    mode.add_argument("--replay", type=Path, metavar="FILE", help="run one finding through one target")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    is_guided = not (options.pump or options.replay)
    with guided.instrumenting() if is_guided and set(options.targets or "*") - set(ON_A_WIKI) else nullcontext():
        from tests.fuzz.targets import TARGETS
    known = [*TARGETS, *ON_A_WIKI * is_guided]
    if set(options.targets) - set(known) or (options.replay and len(options.targets) != 1):
        parser.error(f"choose from {', '.join(known)}")
    if options.replay:
        print(f"{TARGETS[options.targets[0]].run(as_text(options.replay.read_bytes()), SLOW_SECONDS):.3f} s")
        return 0
    found = []
    for name in options.targets or known:
        shutil.rmtree(findings.folder_of(name))
        if name in ON_A_WIKI:
            from tests.fuzz.throwaway import fuzz_wiki

            summary = fuzz_wiki(name, options.seconds, options.seed)
        elif options.pump:
            summary = pump(TARGETS[name], options.seconds, options.seed)
        else:
            summary = guided.fuzz(TARGETS[name], options.seconds)
        found += (own := sorted(findings.folder_of(name).iterdir()))
        print(f"{name}: {summary}", *own, sep="\n  ", flush=True)
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())

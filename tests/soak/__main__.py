"""Checks that faults change no count and double no notice. docs/faults.md has the method."""

import argparse
import shutil
import sys
import tempfile
import time
from pathlib import Path

from tests.soak.runs import soak

parser = argparse.ArgumentParser(prog="python -m tests.soak", description=__doc__)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--faults", type=int, default=100)
parser.add_argument("--sqlite-store", action="store_true", help="keep the store in the home, on the disk that fills")
options = parser.parse_args()
if not 1 <= options.faults <= 200:
    parser.error("--faults must be from 1 to 200. For more, run again with another seed.")

folder, began = Path(tempfile.mkdtemp(prefix="footpath-soak-")), time.monotonic()


def tell(line):
    print(f"{time.monotonic() - began:4.0f} s  {line}", file=sys.stderr)


tell(f"Working in {folder}, which is kept if the soak fails.")
result = soak(folder, options.seed, options.faults, tell, sqlite_store=options.sqlite_store)
for name, planned in sorted((result.hits + result.misses).items()):
    print(f"{result.hits[name]:6} of {planned} hit: {name}")
for name, rows in result.expected.items():
    print(f"{rows.total():6} {name}")
print(f"{result.retried_mail:6} mails tried again")
if result.problems:
    sys.exit("\n".join(["The runs differ.", *result.problems]))
print(f"After {result.hits.total()} faults, all of it equals the undisturbed run's.")
shutil.rmtree(folder)

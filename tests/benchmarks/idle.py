"""What `footpath run` costs on a wiki that nobody reads or edits: `python -m tests.benchmarks.idle`.

The sidecar starts with no model and no compiled code, as after installing, since it keeps what that takes.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from demo.server import process_group
from demo.sidecar import FOOTPATH
from footpath.bridge.store.model_file import MODEL
from tests.benchmarks.timing import verdict
from tests.benchmarks.width.building import build
from tests.benchmarks.width.hosting import SWITCHES, copied
from tests.benchmarks.width.world import World

MB, HOUR = 1e6, 3600


def family(sidecar):
    return [sidecar, *sidecar.children(recursive=True)]


def spent(sidecar):
    """With the workers that have ended."""
    return sum(sidecar.cpu_times()[:4])


def settle(sidecar, home):
    """Until there is a model, and the sidecar and its workers have done next to nothing for a while."""
    before = -1.0
    while not MODEL.stamp(home) or spent(sidecar) - before > 0.5 or any(map(is_worker, sidecar.children())):
        if sidecar.status() == psutil.STATUS_ZOMBIE:
            sys.exit("The sidecar has stopped.")
        before = spent(sidecar)
        time.sleep(15)


def is_worker(process):
    return process.status() == psutil.STATUS_ZOMBIE or "--multiprocessing-fork" in process.cmdline()


def measure(site, scratch, seconds):
    environment = {name: value for name, value in site.environment().items() if "SCHEDULE" not in name}
    subprocess.run([FOOTPATH, "take-over", "--yes"], env=environment, check=True, stdout=subprocess.DEVNULL)
    MODEL.path(site.home).unlink()
    with process_group([str(FOOTPATH), "run"], environment | {"NUMBA_CACHE_DIR": str(scratch / "numba")}) as process:
        settle(sidecar := psutil.Process(process.pid), site.home)
        before = spent(sidecar)
        time.sleep(seconds)
        share, resident = (spent(sidecar) - before) / seconds, sum(one.memory_info().rss for one in family(sidecar))
    # Each hour the sidecar also sweeps the wiki and has the pages scored, which these two commands do and more.
    hourly, peak = 0.0, 0
    for command in (["run", "--once"], ["notify"]):
        before = sum(psutil.Process().cpu_times()[2:4])
        with process_group([str(FOOTPATH), *command], environment) as process:
            while process.poll() is None:
                peak = max(peak, psutil.Process(process.pid).memory_info().rss)
                time.sleep(0.05)
        hourly += sum(psutil.Process().cpu_times()[2:4]) - before
    print(f"Polling takes {share:.2%} of a core. The hourly work takes at most {hourly:.0f} s and {peak / MB:.0f} MB.")
    return resident / MB, share + hourly / HOUR


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=5000)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--everything", action="store_true", help="with every feature on")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="where the built wiki waits for the next run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="footpath-idle-") as scratch:
        original = (options.keep or Path(scratch)).absolute() / f"{options.pages}-1"
        build(original, World(options.pages, 1))
        with copied(original, Path(scratch, "site")) as site:
            if not options.everything:
                site.wiki.configure("".join(f"$wgFootpath{name} = false;" for name in SWITCHES))
            resident, share = measure(site, Path(scratch), options.seconds)
    met = [
        verdict("Resident memory", f"{resident:.0f} MB", resident < 300, "under 300 MB"),
        verdict("Processor, with the hourly work", f"{share:.2%}", share < 0.01, "under 1% of a core"),
    ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()

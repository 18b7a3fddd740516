"""Writes a large mbox, reads it into threads, and prints the time and the peak memory.

    python -m tests.benchmarks.mail_memory FOLDER [--megabytes 1024]

The folder needs room for the mbox, and TMPDIR for as much again.
"""

import argparse
import random
import resource
import textwrap
import time
from collections.abc import Iterator
from email.utils import formatdate
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from footpath.importer.mail import read_mail

RELAYS = "".join(
    f"Received: from relay{hop}.example.org (relay{hop}.example.org [192.0.2.{hop}])\n"
    f"\tby relay{hop + 1}.example.org with ESMTPS; Mon, 3 Jan 2005 10:00:0{hop} +0000\n"
    for hop in range(8)
)
FOOTER = "_" * 46 + "\nGarden mailing list\nhttps://lists.example.org/mailman/listinfo/garden\n"


def messages(rng: random.Random) -> Iterator[str]:
    """Threads of one to five, in which each reply quotes the message before it."""
    words = ["".join(rng.choices("aeioubdklmnprst", k=rng.randint(2, 9))) for _ in range(20_000)]
    numbers = count()
    while True:
        subject, ids, text = " ".join(rng.choices(words, k=5)), [], ""
        for _ in range(rng.randint(1, 5)):
            number, person = next(numbers), rng.randrange(30_000)
            moment = 10**9 + 600 * number
            quoted = f"On Monday at 10:00, Ann wrote:\n{textwrap.indent(text, '> ', bool)}\n" if ids else ""
            prose = "\n".join(" ".join(rng.choices(words, k=11)) for _ in range(rng.randint(4, 20)))
            text = (
                f"Hello,\n\n{prose}?\n\n  yield{number} <- harvest(plot, rows = {person})\n\n"
                f"Regards,\nGrower {words[person % 999]}\nTel: +44 20 7946 0{person % 999:03}\n\n{quoted}{FOOTER}"
            )
            yield (
                f"From grower{person}@example.org {time.asctime(time.gmtime(moment))}\n{RELAYS}"
                f"From: Grower {words[person % 999]} <grower{person}@example.org>\nDate: {formatdate(moment)}\n"
                f"Subject: [Garden] {subject}\nMessage-ID: <{number}@example.org>\n"
                f"References: {' '.join(ids)}\n\n{text}\n"
            )
            ids.append(f"<{number}@example.org>")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--megabytes", type=int, default=1024)
    arguments = parser.parse_args()
    with TemporaryDirectory(dir=arguments.folder) as folder:
        path, source = Path(folder, "garden.mbox"), messages(random.Random(0))
        with path.open("wb") as file:
            while file.tell() < arguments.megabytes << 20:
                file.write(next(source).encode())
        start = time.process_time()
        with read_mail([path], print, lambda _: None) as mailbox:
            report(f"{mailbox.messages:,} messages in {mailbox.threads:,} threads", start)
            report(f"{sum(len(thread.posts) for thread in mailbox.read()):,} posts", start)


def report(done: str, start: float) -> None:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{done} after {time.process_time() - start:.0f} s of CPU; peak memory {peak:.0f} MB", flush=True)


if __name__ == "__main__":
    main()

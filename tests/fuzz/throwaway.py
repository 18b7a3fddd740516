"""A wiki with every feature on and PHP under caps, for the beacon's and the parser functions' fuzzers."""

import random
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from demo.mariadb import MariaDB
from demo.mediawiki import find_mediawiki
from demo.wiki import Wiki
from tests.fuzz import findings
from tests.fuzz.beacons import Beacons
from tests.fuzz.functions import Functions

PHP_MEGABYTES, PHP_SECONDS = 128, 10
SETTINGS = f"""
foreach ( [ 'Faq', 'Comments', 'Pseudonyms', 'Topics', 'Filing', 'Explore', 'Panels', 'Trials' ] as $feature ) {{
    $GLOBALS["wgFootpath$feature"] = true;
}}
$wgCdnServersNoPurge = [ '127.0.0.1' ];
if ( PHP_SAPI === 'cli-server' ) {{
    ini_set( 'memory_limit', $wgMemoryLimit = '{PHP_MEGABYTES}M' );
    set_time_limit( $wgTransactionalTimeLimit = {PHP_SECONDS} );
}}
"""


@contextmanager
def running_wiki() -> Iterator[Wiki]:
    with TemporaryDirectory() as folder:
        wiki = Wiki.install(Path(folder), find_mediawiki())
        wiki.load_footpath()
        wiki.configure(SETTINGS)
        wiki.start()
        try:
            yield wiki
        finally:
            wiki.stop()


def fuzz_wiki(name: str, seconds: float, seed: int) -> str:
    """The seconds are the clock's, since the work is PHP's."""
    with ExitStack() as stack:
        wiki = stack.enter_context(running_wiki())
        if name == "beacon":
            server = MariaDB(wiki.folder / "mariadb")
            server.start()
            stack.callback(server.stop)
            fuzzer = Beacons(wiki, ["", server.store_url(server.new_database())])
        else:
            fuzzer = Functions(wiki)
        end = time.monotonic() + seconds
        for number in takewhile(lambda _: time.monotonic() < end, count(seed * 1_000_000)):
            try:
                fuzzer.round(random.Random(number))
            except Exception as error:
                findings.keep(name, f"Round {number}: {error!r}", error)
        return fuzzer.summary()

"""The results of blind trials, for people and for pooling."""

from footpath.bridge.store.database import Store
from footpath.bridge.store.trials import RESULTS
from footpath.config.settings import Settings
from footpath.importer import studies
from footpath.lab.pooling import Study
from footpath.lab.trials.records import RANDOM, RIVAL, Stratum, TrialResult
from footpath.lab.trials.strata import merged

COLUMNS = (*studies.COLUMNS, studies.TABLE)
"""The header over rows of a `Study` and its table, as `footpath pool` reads it."""


def results(store: Store) -> list[TrialResult]:
    """As the sidecar last published them, the latest trial first."""
    with store.reading() as transaction:
        return RESULTS.read(transaction)


def rows_for_export(store: Store, settings: Settings) -> dict[str, list[Study]]:
    """Tables by a name such as `related-rival-weeks`. Only tables of one name may be pooled."""

    def is_small(stratum: Stratum) -> bool:
        passed = (readers - followed for readers, followed in zip(stratum.readers, stratum.followed, strict=True))
        return any(0 < cell < settings.learning.min_readers for cell in (*stratum.followed, *passed))

    tables: dict[str, list[Study]] = {}
    for result in reversed(results(store)):
        for split, strata in (("weeks", result.weeks), ("topics", result.topics)):
            for stratum in merged(strata, is_small):
                for control, arm in (("rival", RIVAL), ("random", RANDOM)):
                    study = stratum.against(arm)._replace(name=f"Trial {result.trial.id}: {stratum.name}")
                    tables.setdefault(f"{result.trial.kind}-{control}-{split}", []).append(study)
    return tables

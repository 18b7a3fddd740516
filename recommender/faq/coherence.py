"""Which contributions stand, by Dung's grounded semantics."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum


class Dispute(StrEnum):
    NONE = ""
    DISPUTED = "disputed"
    UNDECIDED = "undecided"


def disputes(attacks: Mapping[int, Sequence[int]]) -> dict[int, Dispute]:
    """From the targets of each well-rated rebuttal. What stands is left out.

    A page stands if all its attackers are disputed, and is disputed if one of them stands. The rest hang on a cycle.
    """
    attackers = Counter(target for targets in attacks.values() for target in targets)
    found = dict.fromkeys(attackers, Dispute.UNDECIDED)
    standing = [page for page in attacks if page not in attackers]
    while standing:
        for target in attacks.get(standing.pop(), ()):
            if found[target] is Dispute.UNDECIDED:
                found[target] = Dispute.DISPUTED
                for freed in attacks.get(target, ()):
                    attackers[freed] -= 1
                    if not attackers[freed]:
                        del found[freed]
                        standing.append(freed)
    return found

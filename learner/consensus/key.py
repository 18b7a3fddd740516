"""The probability of each option of each item being the right one.

A member's competence, leniency and noise come from their other answers alone, or each answer would vouch for itself
and the probabilities would be too sure.
"""

import numpy as np
from scipy import sparse
from scipy.special import expit, gammaln, logit, logsumexp, ndtr, softmax

from footpath.learner.arrays import TINY, Doubles, Flags, Ids
from footpath.learner.consensus.answers import FIVE_POINT, POINTS, Answers

MOST_ROUNDS, SETTLED = 60, 1e-3
IMAGINED_ITEMS, USUAL_COMPETENCE = 4, 0.5
LEAST_COMPETENCE, MOST_COMPETENCE = 0.01, 0.97
STRENGTHS = (2, 4, 8, 16, 32, 128, 1024)
"""How many answers it may take before a member's own habits outweigh what their competence predicts."""
FEWEST_FOR_HABITS = 5
"""Items for each option of a scale."""
IMAGINED_RATINGS, USUAL_LENIENCY, LEAST_NOISE = 4, 0.25, 0.15
"""The last two are variances."""
NOBODY_KNOWS = 0.2
"""The chance that all the answers are guesses, before they are seen."""
FEWEST_ON_A_SIDE, LEAST_SIDE = 2, 0.25
"""Of a divided item's answers: a number and a share."""


def probabilities(answers: Answers) -> Doubles:
    """By slot."""
    scale = answers.scale[answers.item]
    chosen = answers.where(scale != FIVE_POINT)
    found, competence = know_or_guess(chosen)
    shared, items = np.unique(answers.scale[answers.scale >= 0], return_counts=True)
    for one in shared[items >= 2 * FEWEST_FOR_HABITS]:
        own = chosen.scale[chosen.item] == one
        numbers, item = np.unique(chosen.item[own], return_inverse=True)
        if len(numbers) and len(numbers) >= FEWEST_FOR_HABITS * (options := answers.options[numbers[0]]):
            slots = answers.starts[numbers, None] + np.arange(options)
            found[slots] = _with_habits(item, chosen.member[own], chosen.option[own], competence[own], found[slots])
    found = _tempered(chosen, found, competence)
    rated = answers.scale == FIVE_POINT
    if rated.any():
        found[np.repeat(rated, answers.options)] = _points(answers.where(scale == FIVE_POINT))[rated].ravel()
    shares = answers.by_slot() / np.repeat(answers.by_item().clip(min=1), answers.options)
    found = np.where(np.repeat(divided(answers), answers.options), shares, found)
    known = _somebody_knows(answers)
    return known * found + (1 - known) / np.repeat(answers.options, answers.options)


def divided(answers: Answers) -> Flags:
    """By item: five-point items with many answers on each side and few between, whose mean is nobody's view."""
    lean = np.sign(answers.option - POINTS // 2)
    against, neither, backing = (answers.by_item((lean == one).astype(float)) for one in (-1, 0, 1))
    smaller = np.minimum(against, backing)
    many = smaller >= np.maximum(FEWEST_ON_A_SIDE, LEAST_SIDE * answers.by_item())
    return np.asarray((answers.scale == FIVE_POINT) & many & (smaller > 2 * neither))


def _somebody_knows(answers: Answers) -> float:
    """The probability that the answers are more than guesses.

    Competences that are fitted to members find a view in any noise. So here all have the same one, which is summed out
    under a Beta(2, 2) prior.
    """
    levels = np.linspace(0.025, 0.975, 20)
    prior, counts, options = levels * (1 - levels), answers.by_slot(), np.repeat(answers.options, answers.options)
    fits = [
        (answers.log_total(counts * evidence(level, options)) - np.log(answers.options)).sum()
        + len(answers.item) * np.log1p(-level)
        for level in levels
    ]
    # Never 0, which would lose the order of the options.
    return max(float(expit(logsumexp(fits, b=prior / prior.sum()) - logit(NOBODY_KNOWS))), 1e-6)


def know_or_guess(answers: Answers) -> tuple[Doubles, Doubles]:
    """Romney's model: a member knows with probability D, and else picks any option. Also returns D, by answer."""
    competence, found = np.full(len(answers.item), USUAL_COMPETENCE), np.zeros(answers.options.sum())
    for _ in range(MOST_ROUNDS):
        before, found = found, answers.normalised(answers.by_slot(evidence(competence, answers.choices)))
        competence = competence_given(answers, found[answers.slot])
        if np.abs(found - before).max() < SETTLED:
            break
    return found, competence


def evidence(competence: Doubles, choices: Ids) -> Doubles:
    """How much likelier an answer is if its option is right than if it is wrong, as a logarithm."""
    return np.log1p(choices * competence / (1 - competence))


def competence_given(answers: Answers, right: Doubles) -> Doubles:
    """By answer, from the probability that each of the member's other answers is right."""
    beyond_luck = (answers.choices * right - 1) / (answers.choices - 1)
    usual = (beyond_luck.sum() + IMAGINED_ITEMS * USUAL_COMPETENCE) / (len(right) + IMAGINED_ITEMS)
    total, count = answers.by_member(beyond_luck)[answers.member], answers.by_member()[answers.member]
    shrunk = (total - beyond_luck + IMAGINED_ITEMS * usual) / (count - 1 + IMAGINED_ITEMS)
    return np.asarray(shrunk.clip(LEAST_COMPETENCE, MOST_COMPETENCE))


def _tempered(answers: Answers, found: Doubles, competence: Doubles) -> Doubles:
    """On a hard item members go wrong together. With errors that correlate by ρ, n count as n / (1 + (n − 1) · ρ)."""
    count, expected = answers.by_item(), competence + (1 - competence) / answers.choices
    surplus = answers.by_slot() - np.repeat(answers.by_item(expected), answers.options)
    alone = (found[answers.slot] * (1 - 2 * expected) + expected**2).sum()
    together = ((found * surplus**2).sum() - alone) / max((count * (count - 1)).sum(), 1)
    correlation = min(max(together * len(expected) / max(alone, TINY), 0), 1)
    crowding = np.repeat(1 + (count - 1).clip(0) * correlation, answers.options)
    return answers.normalised(np.log(found.clip(min=1e-300)) / crowding)


def _with_habits(item: Ids, member: Ids, option: Ids, competence: Doubles, found: Doubles) -> Doubles:
    """Dawid and Skene's model: a member has their own chance of each answer given each truth. Items × options.

    These chances are shrunk towards those that the member's competence predicts, as strongly as fits the answers best.
    """
    options = found.shape[1]
    member = np.unique(member, return_inverse=True)[1]
    _, first, habit = np.unique(member * options + option, return_index=True, return_inverse=True)
    of_item, of_member, of_habit = (_summing(rows) for rows in (item, member, habit))
    expected = (1 - competence[:, None]) / options + competence[:, None] * (option[:, None] == np.arange(options))
    for _ in range(MOST_ROUNDS):
        own = found[item]
        seen, said = np.asarray(of_member @ own), np.asarray(of_habit @ own)
        strength = _strength(seen, said, expected[first])
        chance = (said[habit] + strength * expected) / (seen[member] + strength)
        common = found.sum(axis=0) - found + FEWEST_FOR_HABITS
        before, found = found, (found + softmax(of_item @ np.log(chance) + np.log(common), axis=1)) / 2
        if np.abs(found - before).max() < SETTLED:
            break
    return found


def _summing(rows: Ids) -> sparse.csr_matrix[np.float64]:
    return sparse.csr_matrix((np.ones(len(rows)), (rows, np.arange(len(rows)))))


def _strength(seen: Doubles, said: Doubles, expected: Doubles) -> int:
    """The one with the greatest Dirichlet-multinomial likelihood."""

    def fit(strength: int) -> float:
        prior = strength * expected
        return float(
            (gammaln(said + prior) - gammaln(prior)).sum() - (gammaln(seen + strength) - gammaln(strength)).sum()
        )

    return max(STRENGTHS, key=fit)


def _points(answers: Answers) -> Doubles:
    """answer = the item's place on the scale + the member's leniency + the member's noise. Items × points."""
    item, member, given = answers.item, answers.member, answers.option - float(POINTS // 2)
    spread = np.arange(POINTS).var()
    leniency, noise, doubt = np.zeros(len(item)), np.ones(len(item)), np.full(len(item), USUAL_LENIENCY)

    def of_other_items(values: Doubles) -> Doubles:
        return answers.by_member(values)[member] - values

    for _ in range(MOST_ROUNDS // 4):
        trust = 1 / (noise + doubt)
        mass = answers.by_item(trust) + 1 / spread
        place = answers.by_item(trust * (given - leniency)) / mass
        off, unsure = given - place[item], 1 / mass[item]
        doubt = 1 / (of_other_items(1 / noise) + 1 / USUAL_LENIENCY)
        leniency = doubt * of_other_items(off / noise)
        squares = (off - leniency) ** 2 + unsure
        usual = (squares.sum() + IMAGINED_RATINGS) / (len(item) + IMAGINED_RATINGS)
        noise = (of_other_items(squares) + IMAGINED_RATINGS * usual) / (
            answers.by_member()[member] - 1 + IMAGINED_RATINGS
        )
        noise = noise.clip(min=LEAST_NOISE)
    # No number of items tells how lenient the members are on the whole.
    error = np.sqrt(1 / mass + USUAL_LENIENCY / np.maximum(answers.by_item(), 1))
    below = ndtr((np.arange(POINTS - 1) + 0.5 - POINTS // 2 - place[:, None]) / error[:, None])
    return np.asarray(np.diff(below, axis=1, prepend=0, append=1))

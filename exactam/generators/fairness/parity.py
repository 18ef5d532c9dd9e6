"""Rates from each group's counts, and which fairness criteria hold."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Convention,
    Cosmetic,
    InputError,
    Limit,
    Mistake,
    Name,
    Number,
    Option,
    Part,
    Problem,
    Q,
    Rng,
    Subset,
    Table,
    bullets,
    dec,
    form,
    frac,
    listed,
    literal,
    table,
)
from exactam.generators.fairness import wording
from exactam.generators.fairness.tables import agreeing, with_equal_odds
from exactam.generators.fairness.wording import COMPARED, CRITERIA, MEASURES, SLIPS, Compared, MeasureName
from exactam.solvers import fairness
from exactam.solvers.fairness import CELLS, Confusion, Rate, parity

RateOf = Callable[[MeasureName], Rate]
_IDS: dict[Compared, str] = {"positive_rate": "demographic", "precision": "predictive", "recall": "balance"}


class Rules(NamedTuple):
    group_count: Annotated[int, Option("How many groups are compared."), Limit(2, 4)] = 2
    balance: Annotated[
        Literal["recall", "both"],
        Convention(
            "Error-rate balance compares recall alone, or both recall and the false-positive rate.",
            {"aima": "both", "uw-cs540": "both", "berkeley-cs188": "both"},
        ),
    ] = "recall"
    margin: Annotated[
        Q, Convention("Rates count as the same if they differ by at most this."), Limit(0, 1)
    ] = Q(0)

    def measures(self, criterion: Compared) -> list[MeasureName]:
        both = criterion == "recall" and self.balance == "both"
        return [criterion, "false_positive_rate"] if both else [criterion]

    def all_measures(self) -> list[MeasureName]:
        return [measure for criterion in COMPARED for measure in self.measures(criterion)]


class Audit(NamedTuple):
    groups: Annotated[dict[Name, Confusion], Limit(2, 12)]
    asked: Annotated[Compared, Cosmetic] = "positive_rate"  # of the first group, in the choice format
    story: wording.Story = "plain"

    def check(self) -> None:
        for name, group in self.groups.items():
            for cell, count in zip(CELLS, group, strict=True):
                if not 0 <= count <= wording.MAX_COUNT:
                    raise InputError(
                        f"a count must be from 0 to {wording.MAX_COUNT}, but is {count}.",
                        f"groups.{name}.{cell}",
                    )
            if not group.total():
                raise InputError("this group is empty, so it has no rates.", f"groups.{name}")


def audits(rng: Rng, rules: Rules) -> Iterator[Audit]:
    asked, story = rng.choice(COMPARED), rng.choice(wording.STORIES)
    while True:
        equal = [rng.chance(1, 2) for _ in COMPARED]
        if rules.balance == "both" and equal[2] and not all(equal):
            groups = with_equal_odds(rng, rules.group_count, equal[0], equal[1])
        else:
            # Equal recall alone is the near miss when false-positive rates must agree too.
            equal[2] |= rules.balance == "both" and not all(equal[:2]) and rng.chance(1, 2)
            groups = agreeing(rng, rules.group_count, equal)
        yield Audit(dict(zip(wording.GROUPS, groups, strict=False)), asked, story)


def facts(audit: Audit, rules: Rules) -> dict[str, Any]:
    def same(rate: Rate) -> bool | None:
        return parity(rate, audit.groups.values(), rules.margin)

    rates = {name: measure.rate for name, measure in MEASURES.items()} | {
        "false_negative_rate": fairness.FALSE_NEGATIVE_RATE
    }
    return {
        "rates": {
            name: {key: rate.of(group) for key, rate in rates.items()} for name, group in audit.groups.items()
        },
        "demographic_parity": same(fairness.POSITIVE_RATE),
        "predictive_parity": same(fairness.PRECISION),
        "equal_recall": same(fairness.RECALL),
        "equalized_odds": _verdicts(audit, rules._replace(balance="both"), _true_rate).get("recall"),
    }


@form("fairness/parity", "Fairness criteria", sample=audits, facts=facts, primary=True)
def parities(audit: Audit, rules: Rules) -> Problem:
    """Rates from each group's counts, and which of three fairness criteria hold."""
    rates, verdicts = _rates(audit, rules, _true_rate), _verdicts(audit, rules, _true_rate)
    asked = audit.asked if f"{audit.asked}-1" in rates else "positive_rate"
    names = list(map(literal, audit.groups))
    boxes = {
        box: Number(rates[box], f"{MEASURES[measure].name} of {name}", within=(0, 1))
        for place, name in enumerate(names, 1)
        for measure in rules.all_measures()
        if (box := f"{measure}-{place}") in rates
    }
    parts = [
        Part(
            "rates",
            "Find each group's rates.",
            Boxes(boxes),
            (
                Mistake(slip.name, slip.feedback, rates | _only(rates, _rates(audit, rules, slip.rate)))
                for slip in SLIPS
            ),
            weight=3,
            blocks=_blanks(audit, rules, rates),
            choice_prompt=f"What is the {MEASURES[asked].name} of the {names[0]} group?",
            choice_box=f"{asked}-1",
        ),
        Part(
            "criteria",
            "Which of the criteria does the classifier meet?",
            Subset(_met(verdicts), {_IDS[criterion]: CRITERIA[criterion] for criterion in verdicts}),
            _criteria_mistakes(audit, rules, verdicts),
            weight=2,
            choice_prompt="Which is the complete list of the criteria that the classifier meets?",
            main=True,
        ),
    ]
    workload = wording.digits(list(map(_true_rate, rules.all_measures())), audit.groups.values())
    return Problem(_statement(audit, rules), parts, _explain(audit, rules, verdicts), workload)


def _true_rate(measure: MeasureName) -> Rate:
    return MEASURES[measure].rate


def _only(wanted: dict[str, Q], rates: dict[str, Q]) -> dict[str, Q]:
    return {box: rate for box, rate in rates.items() if box in wanted}


def _rates(audit: Audit, rules: Rules, rate_of: RateOf) -> dict[str, Q]:
    """The rates that are defined, by the name of their box."""
    return {
        f"{measure}-{place}": value
        for place, group in enumerate(audit.groups.values(), 1)
        for measure in rules.all_measures()
        if (value := rate_of(measure).of(group)) is not None
    }


def _verdicts(audit: Audit, rules: Rules, rate_of: RateOf) -> dict[Compared, bool]:
    """Whether each criterion holds. One that needs an undefined rate is left out."""
    verdicts = {}
    for criterion in COMPARED:
        same = [
            parity(rate_of(one), audit.groups.values(), rules.margin) for one in rules.measures(criterion)
        ]
        if None not in same:
            verdicts[criterion] = all(same)
    return verdicts


def _met(verdicts: dict[Compared, bool]) -> list[str]:
    return [_IDS[criterion] for criterion, holds in verdicts.items() if holds]


def _criteria_mistakes(audit: Audit, rules: Rules, verdicts: dict[Compared, bool]) -> Iterator[Mistake]:
    for slip in SLIPS[:3]:
        wrong = _verdicts(audit, rules, slip.rate)
        yield Mistake(slip.name, slip.feedback, _met({one: wrong.get(one, False) for one in verdicts}))
    by_count = {
        one: len({group.total(_true_rate(one).counted) for group in audit.groups.values()}) == 1
        for one in verdicts
    }
    yield Mistake(
        "counts-compared", "Equal rates do not need equal counts. Divide before you compare.", _met(by_count)
    )


def _by_group(audit: Audit, rules: Rules, cell: Callable[[MeasureName, int, Confusion], str]) -> Table:
    measures = rules.all_measures()
    rows = [
        [literal(name), *(cell(measure, place, group) for measure in measures)]
        for place, (name, group) in enumerate(audit.groups.items(), 1)
    ]
    return table([["Group", *(MEASURES[one].name.capitalize() for one in measures)], *rows], header_columns=1)


def _blanks(audit: Audit, rules: Rules, rates: dict[str, Q]) -> Content:
    yield _by_group(
        audit,
        rules,
        lambda one, place, _: f"[[rates.{one}-{place}]]" if f"{one}-{place}" in rates else "undefined",
    )


def _statement(audit: Audit, rules: Rules) -> Content:
    yield f"{wording.setting(audit.story)} The table counts the people in each group."
    yield wording.counts_table(audit.groups)
    same = (
        f"the same to within ${dec(rules.margin)}$ (a gap of just that much passes)"
        if rules.margin
        else "exactly the same"
    )
    yield f"A criterion is met if each rate that it compares is {same} in every group."
    yield bullets(
        f"**{name.capitalize()}** compares the "
        f"{', and also the '.join(map(wording.defined, rules.measures(one)))}."
        for one, name in CRITERIA.items()
    )


def _explain(audit: Audit, rules: Rules, verdicts: dict[Compared, bool]) -> Content:
    yield (
        r"**Rates.** Work within one group at a time. The positive rate "
        r"divides those with $\hat{Y} = 1$ by the whole "
        r"group. Precision and recall both count those with $Y = 1$ "
        r"and $\hat{Y} = 1$: precision divides by everyone "
        r"with $\hat{Y} = 1$, and recall by everyone with $Y = 1$."
        + r" The false-positive rate is the share with $\hat{Y} = 1$ among those with $Y = 0$."
        * (rules.balance == "both")
    )
    yield _by_group(audit, rules, lambda measure, _, group: wording.worked(_true_rate(measure), group))
    yield "**Criteria.** Compare the rates down each column, never the counts."
    lines = []
    for criterion, name in CRITERIA.items():
        if criterion not in verdicts:
            lines.append(
                f"{name.capitalize()} is undefined: in some group nobody meets the rate's condition."
            )
            continue
        reasons = (
            f"the {MEASURES[one].name} is "
            + listed(
                f"${frac(_true_rate(one).of(group) or 0)}$ for {literal(who)}"
                for who, group in audit.groups.items()
            )
            for one in rules.measures(criterion)
        )
        lines.append(
            f"{name.capitalize()} **{'holds' if verdicts[criterion] else 'fails'}**: {'; '.join(reasons)}."
        )
    yield bullets(lines)

"""Estimating a Bayes net's tables from data."""

from collections.abc import Callable, Iterator
from typing import Annotated, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    Option,
    Part,
    Problem,
    Q,
    Rng,
    Symbol,
    form,
    frac,
    listed,
    table,
)
from exactam.generators.bayes_net import graphs, notation
from exactam.generators.bayes_net.graphs import Arrows, Places, check_graph
from exactam.generators.bayes_net.notation import Notation, Style, check_names, code
from exactam.generators.probability.chances import check_known, fraction, ratio, sized
from exactam.generators.probability.working import equals, word
from exactam.solvers.bayes_net import Event, settings, tally
from exactam.solvers.probability import smoothed

MAX_PARENTS = 3


class Rules(NamedTuple):
    k: Annotated[Annotated[int, Limit(1, 10)] | None, Option("Smoothing strength. By default 1, 2 or 3.")] = (
        None
    )
    notation: Notation = "equals"
    difficulty: Difficulty = "medium"


class Data(NamedTuple):
    """``counts`` says how often each combination, such as ``TFT``, was seen.

    The table of ``node`` is asked for. ``row`` is the setting of its parents in the single-number questions.
    """

    variables: Annotated[tuple[Symbol, ...], Limit(2, 6)]
    edges: Arrows
    counts: Annotated[dict[str, Annotated[int, Limit(0, 10**6)]], Limit(1, 16)]
    node: Symbol
    row: str | None = None
    k: Annotated[Q, Limit(0, 100)] = Q(1)
    places: Places = None

    def check(self) -> None:
        check_names(self.variables, "variables")
        check_graph(self.variables, self.edges, self.places)
        check_known([self.node], self.variables, "variable", "node")
        for seen in self.counts:
            if len(seen) != len(self.variables) or seen.strip("TF"):
                raise InputError(
                    f'"{seen[:40]}" needs one T or F for each of the {len(self.variables)} variables.',
                    "counts",
                )
        if not 1 <= len(self.parents) <= MAX_PARENTS:
            raise InputError(f"choose a variable with from 1 to {MAX_PARENTS} parents.", "node")
        check_known([] if self.row is None else [self.row], self.rows(), "setting of the parents", "row")
        if not self.k and not all(seen for _, seen in self.tallies().values()):
            raise InputError("some setting of the parents is never seen, so this must be above 0.", "k")

    @property
    def parents(self) -> list[str]:
        return [name for name in self.variables if (name, self.node) in self.edges]

    def rows(self) -> dict[str, Event]:
        return {code(row): row for row in settings(self.parents)}

    def records(self) -> list[tuple[Event, int]]:
        return [
            ({name: letter == "T" for name, letter in zip(self.variables, seen, strict=True)}, count)
            for seen, count in self.counts.items()
        ]

    def tallies(self) -> dict[str, tuple[int, int]]:
        records = self.records()
        return {name: tally(records, self.node, row) for name, row in self.rows().items()}


def data_sets(rng: Rng, rules: Rules) -> Iterator[Data]:
    """Every setting of the parents is seen, and most are seen with both values of the node."""
    count, parents, seen = sized(rules.difficulty, (3, 1, 7), (4, 2, 10), (4, 2, 14))
    places, k = graphs.grid(count), Q(rules.k or rng.between(1, 3))
    while True:
        edges, node = graphs.random_edges(rng, places, count - 1), rng.choice(list(places))
        if sum(child == node for _, child in edges) == parents:
            break
    codes = list(map(code, settings(list(places))))
    while True:
        kept = sorted(rng.sample(codes, seen), reverse=True)
        data = Data(tuple(places), edges, {one: rng.between(1, 6) for one in kept}, node, None, k, places)
        tallies = data.tallies()
        mixed = [row for row, (true, matching) in tallies.items() if 0 < true < matching]
        # Smoothing would leave an even split as it is.
        uneven = [row for row in mixed if 2 * tallies[row][0] != tallies[row][1]]
        all_seen = all(matching for _, matching in tallies.values())
        if all_seen and len(mixed) >= max(2, len(tallies) - 1) and len(uneven) >= max(1, len(mixed) - 1):
            yield data._replace(row=rng.choice(uneven))


@form("bayes-net/estimation", "Learning a Bayes net's tables", sample=data_sets)
def estimation(data: Data, rules: Rules) -> Problem:
    """A conditional probability table from counts, by maximum likelihood and with Laplace smoothing."""
    tallies = data.tallies()
    defined = {name: pair for name, pair in tallies.items() if pair[1]}
    row = data.row or next(iter(tallies))

    def entry(name: str) -> str:
        return f"${notation.probability({data.node: True}, data.rows()[name], rules.notation)}$"

    parts = []
    if defined:
        single = row if row in defined else next(iter(defined))
        parts.append(
            Part(
                "table",
                "What are the maximum-likelihood estimates of these probabilities, with no smoothing?",
                Boxes({name: fraction(Q(*pair), entry(name)) for name, pair in defined.items()}),
                _table_mistakes(data, defined),
                weight=2,
                blocks=_answer_table(list(defined), entry),
                choice_prompt=f"What is the maximum-likelihood estimate of {entry(single)}, with no "
                "smoothing?",
                choice_box=single,
            )
        )
    if data.k:
        parts.append(
            Part(
                "smoothed",
                f"Estimate {entry(row)} with Laplace smoothing: for that setting of the parents, add "
                f"$k = {frac(data.k)}$ to the count of each value of ${word(data.node)}$.",
                fraction(smoothed(*tallies[row], 2, data.k)),
                _smoothing_mistakes(tallies, row, data.k),
                reveals=["table"],
            )
        )
    return Problem(
        statement=_statement(data, rules.notation),
        parts=parts,
        solution=_explain(data, row, entry),
        workload=len(data.counts) + len(tallies) + 1,
    )


def _answer_table(rows: list[str], entry: Callable[[str], str]) -> Content:
    yield table([[entry(name), f"[[table.{name}]]"] for name in rows], header_rows=0)


def _table_mistakes(data: Data, tallies: dict[str, tuple[int, int]]) -> Iterator[Mistake]:
    records = data.records()
    all_true, everyone = tally(records, data.node, {})
    feedback = "This divides by all the observations. Divide by those that match the parents' values."
    yield Mistake("divided-by-everyone", feedback, [Q(true, everyone) for true, _ in tallies.values()])
    if all_true:
        feedback = "This conditions the other way round: on the variable, and not on its parents."
        yield Mistake("reversed", feedback, [Q(true, all_true) for true, _ in tallies.values()])
    marginal = [Q(all_true, everyone)] * len(tallies)
    yield Mistake("parents-ignored", "This ignores the parents' values.", marginal)
    feedback = "This is the estimate for the opposite values of the parents."
    yield Mistake("wrong-setting", feedback, [Q(*pair) for pair in reversed(tallies.values())])
    feedback = "This adds 1 to each count. Maximum likelihood uses the counts as they are."
    yield Mistake("smoothed", feedback, [smoothed(*pair, 2, Q(1)) for pair in tallies.values()])
    first, rows = data.parents[0], data.rows()
    yield Mistake(
        "one-parent",
        "This matches the value of one parent only. A column must match them all.",
        [Q(*tally(records, data.node, {first: rows[name][first]})) for name in tallies],
    )
    once = [(record, 1) for record, _ in records]
    feedback = "This counts each column once. Weight it by how often it was seen."
    yield Mistake("counts-ignored", feedback, [Q(*tally(once, data.node, rows[name])) for name in tallies])
    feedback = "This is the probability that the variable is false."
    yield Mistake("complement", feedback, [1 - Q(*pair) for pair in tallies.values()])


def _smoothing_mistakes(tallies: dict[str, tuple[int, int]], row: str, k: Q) -> Iterator[Mistake]:
    (true, matching), (all_true, everyone) = tallies[row], map(sum, zip(*tallies.values(), strict=True))
    yield Mistake("unsmoothed", "This is the estimate with no smoothing.", ratio(true, matching))
    yield Mistake("top-only", "This adds $k$ on top only. The total grows too.", ratio(true + k, matching))
    feedback = "This adds $k$ to the total once. It is added once for each value of the variable."
    yield Mistake("k-once", feedback, smoothed(true, matching, 1, k))
    feedback = (
        "This adds $k$ to the total for every entry of the table. Each setting of the parents stands alone."
    )
    yield Mistake("whole-table", feedback, smoothed(true, matching, 2 * len(tallies), k))
    feedback = "This divides by all the observations. Divide by those that match the parents' values."
    yield Mistake("divided-by-everyone", feedback, smoothed(true, everyone, 2, k))
    yield Mistake("parents-ignored", "This ignores the parents' values.", smoothed(all_true, everyone, 2, k))
    feedback = "This is the probability that the variable is false."
    yield Mistake("complement", feedback, smoothed(matching - true, matching, 2, k))


def _statement(data: Data, style: Style) -> Content:
    yield (
        "The tables of this Bayes net are to be learned from data. "
        f"{notation.legend(data.variables[0], style)} Each column below is a combination of values, with "
        "the number of times that it was observed. No other combination was observed."
    )
    yield graphs.draw(data.variables, data.edges, data.places)
    rows = (
        [f"${word(name)}$", *(seen[at] for seen in data.counts)] for at, name in enumerate(data.variables)
    )
    yield table(
        [*rows, ["Count", *(f"${count}$" for count in data.counts.values())]], header_rows=0, header_columns=1
    )


def _explain(data: Data, row: str, entry: Callable[[str], str]) -> Content:
    node, parents, tallies = (
        f"${word(data.node)}$",
        [f"${word(name)}$" for name in data.parents],
        data.tallies(),
    )
    yield (
        f"The table of {node} depends only on {listed(parents)}. For each setting, add the counts of the "
        "columns that match it, whatever the other variables are. The estimate is the share of those in "
        f"which {node} is true."
    )
    rows = (
        [*name, f"${true}$", f"${matching}$", f"${frac(Q(true, matching))}$" if matching else "none"]
        for name, (true, matching) in tallies.items()
    )
    yield table([[*parents, f"{node} true", "Matching", "Estimate"], *rows])
    if data.k:
        (true, matching), k = tallies[row], frac(data.k)
        worked = equals(
            rf"\frac{{{true} + {k}}}{{{matching} + 2 \times {k}}}", frac(smoothed(true, matching, 2, data.k))
        )
        yield (
            f"**Smoothing.** {node} has two values, so the total grows by $2k$. Then {entry(row)} is "
            f"{worked}."
        )

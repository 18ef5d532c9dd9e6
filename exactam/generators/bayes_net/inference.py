"""Joint, marginal and posterior probabilities in a Bayes net."""

from collections.abc import Iterator, Sequence
from typing import Any

from exactam.authoring import (
    Content,
    Mistake,
    Part,
    Problem,
    Q,
    Table,
    form,
    frac,
    listed,
    side_by_side,
    table,
)
from exactam.generators.bayes_net import graphs, notation
from exactam.generators.bayes_net.networks import Network, Rules, networks
from exactam.generators.bayes_net.notation import Style
from exactam.generators.probability.chances import fraction, ratio, small
from exactam.generators.probability.working import cell, equals, num, over, plus, times, word
from exactam.solvers.bayes_net import Event, Net, Term, edges_of, factor, probability, settings, terms
from exactam.solvers.probability import product, total

_TABLES_ACROSS = 4


def _both(network: Network) -> list[Event]:
    """The evidence with the query as asked, and with its opposite."""
    [(name, holds)] = network.query.items()
    return [{name: value, **network.given} for value in (holds, not holds)]


def facts(network: Network, rules: Rules) -> dict[str, Any]:
    net = network.net()
    evidence = probability(net, network.given)
    return {"evidence": evidence, "posterior": probability(net, _both(network)[0]) / evidence}


@form("bayes-net/inference", "Inference in a Bayes net", sample=networks, facts=facts, primary=True)
def inference(network: Network, rules: Rules) -> Problem:
    """A joint, a marginal and a posterior probability, from a drawn net and its tables."""
    net, parts, worked = network.net(), [], []

    def asking(event: Event, given: Event) -> str:
        return f"What is ${notation.probability(event, given, rules.notation)}$?"

    for name, event, mistakes in (
        ("joint", network.joint, _joint_mistakes),
        ("marginal", network.marginal, _marginal_mistakes),
    ):
        if event:
            found = terms(net, event)
            parts.append(Part(name, asking(event, {}), small(_sum(found)), mistakes(net, event, found)))
            worked += found
    asked, opposite = (terms(net, event) for event in _both(network))
    key = _sum(asked) / _sum(asked + opposite)
    parts.append(
        Part(
            "posterior",
            asking(network.query, network.given),
            fraction(key),
            _posterior_mistakes(net, network, asked, opposite),
            weight=2,
            main=True,
        )
    )
    return Problem(
        statement=_statement(network, net, rules.notation),
        parts=parts,
        solution=_explain(network, net, rules.notation),
        workload=sum(len(term.factors) for term in worked + asked + opposite),
    )


def _sum(found: list[Term]) -> Q:
    return total(term.value for term in found)


def _joint_mistakes(net: Net, event: Event, found: list[Term]) -> Iterator[Mistake]:
    yield Mistake(
        "complement-missed",
        "This uses a table's entry for a variable that is false. The tables give the probability of true.",
        product(factor(net, name, {**event, name: True}) for name in net),
    )
    yield Mistake(
        "roots-dropped",
        "This leaves out the variables that have no parents. Every variable has a factor.",
        product(factor(net, name, event) for name in net if net[name].parents),
    )
    yield Mistake(
        "wrong-row",
        "This reads each table's first row. Use the row that matches the parents' values.",
        product(factor(net, name, dict.fromkeys(net, True) | {name: event[name]}) for name in net),
    )


def _marginal_mistakes(net: Net, event: Event, found: list[Term]) -> Iterator[Mistake]:
    feedback = "This fixes the values of the other variables. Sum over all their values."
    yield Mistake("hidden-fixed", feedback, found[0].value)
    bare = total(product(term.factors[name] for name in event) for term in found)
    feedback = "This averages over the other variables as if all their values were equally likely."
    yield Mistake("unweighted", feedback, bare / len(found))
    feedback = "This multiplies separate marginals, but these variables are not independent."
    yield Mistake(
        "assumed-independent", feedback, product(probability(net, {a: b}) for a, b in event.items())
    )
    yield Mistake(
        "complement", "This is the probability that the event does **not** happen.", 1 - _sum(found)
    )


def _posterior_mistakes(
    net: Net, network: Network, asked: list[Term], opposite: list[Term]
) -> Iterator[Mistake]:
    top, other, prior = _sum(asked), _sum(opposite), probability(net, network.query)
    feedback = "This is a joint probability. Divide it by the probability of the evidence."
    yield Mistake("not-normalised", feedback, top)
    feedback = "This is the probability of the evidence given the query: the other way round."
    yield Mistake("reversed", feedback, ratio(top, prior))
    yield Mistake("evidence-ignored", "This is the prior, which ignores the evidence.", prior)
    feedback = "This treats the query's two values as equally likely beforehand."
    yield Mistake("prior-dropped", feedback, ratio(top * (1 - prior), top * (1 - prior) + other * prior))
    feedback = "This fixes the value of a variable that is not observed. Sum over its values."
    yield Mistake("hidden-fixed", feedback, ratio(asked[0].value, asked[0].value + opposite[0].value))
    yield Mistake("complement", "This is the posterior of the query's other value.", other / (top + other))
    for name in network.given:
        rest = {one: holds for one, holds in network.given.items() if one != name}
        if rest:
            yield Mistake(
                "evidence-dropped",
                "This uses only some of the evidence. Even another cause matters, once their effect is "
                "observed.",
                probability(net, network.query | rest) / probability(net, rest),
            )


def _table(net: Net, name: str, style: Style) -> Table:
    parents = [word(parent) for parent in net[name].parents]
    condition = rf" \mid {', '.join(parents)}" if parents else ""
    header = [*(f"${parent}$" for parent in parents), f"$P({notation.value(name, True, style)}{condition})$"]
    rows = zip(settings(net[name].parents), net[name].p_true, strict=True)
    return table([header, *([*notation.code(row), cell(p)] for row, p in rows)])


def _statement(network: Network, net: Net, style: Style) -> Content:
    yield f"Here is a Bayes net with its probability tables. {notation.legend(next(iter(net)), style)}"
    yield graphs.draw(list(net), edges_of(net), network.places)
    tables = [_table(net, name, style) for name in net]
    across = len(tables) if len(tables) <= _TABLES_ACROSS else (len(tables) + 1) // 2
    yield from (side_by_side(*tables[at : at + across]) for at in range(0, len(tables), across))


def _factorised(net: Net, term: Term) -> str:
    def one(name: str) -> str:
        parents = ", ".join(map(word, net[name].parents))
        return rf"P({word(name)} \mid {parents})" if parents else f"P({word(name)})"

    return "$" + r" \, ".join(map(one, term.factors)) + "$"


def _plan(net: Net, term: Term) -> str:
    """Which factors each product has, and what is summed over or left out."""
    summed = f", and sum over {listed(f'${word(name)}$' for name in term.hidden)}" if term.hidden else ""
    idle = [f"${word(name)}$" for name in net if name not in term.factors]
    return f"Use the factors {_factorised(net, term)}{summed}." + (
        f" Leave out {listed(idle)}: a variable's factor sums to 1 if neither it nor a descendant is asked "
        "about or observed."
        if idle
        else ""
    )


def _products(found: list[Term], leading: Sequence[Event]) -> Table:
    """``leading`` has, for each term, the values that tell it from the others."""
    rows = (
        [*notation.code(values), equals(times(term.factors.values()), num(term.value))]
        for values, term in zip(leading, found, strict=True)
    )
    return table([[*(f"${word(name)}$" for name in leading[0]), "Product"], *rows])


def _explain(network: Network, net: Net, style: Style) -> Content:
    def summed(event: Event, found: list[Term]) -> str:
        return equals(
            notation.probability(event, {}, style), plus(one.value for one in found), num(_sum(found))
        )

    if network.joint:
        [term] = terms(net, network.joint)
        yield (
            f"**Joint.** Take one factor from each table, in the order {_factorised(net, term)}, with 1 "
            f"minus the entry for a false variable: {equals(times(term.factors.values()), num(term.value))}."
        )
    if network.marginal:
        found = terms(net, network.marginal)
        yield f"**Marginal.** {_plan(net, found[0])}"
        yield _products(found, [term.hidden for term in found])
        yield f"So {summed(network.marginal, found)}."
    [query], events = network.query, _both(network)
    asked, opposite = (terms(net, event) for event in events)
    yield (
        f"**Posterior.** Find the joint probability of the evidence with each value of ${word(query)}$. "
        f"{_plan(net, asked[0])}"
    )
    leading = [{query: event[query], **term.hidden} for event in events for term in asked]
    yield _products(asked + opposite, leading)
    top, evidence = _sum(asked), _sum(asked + opposite)
    quotient = equals(
        notation.probability(network.query, network.given, style), over(top, evidence), frac(top / evidence)
    )
    yield (
        f"So {summed(events[0], asked)}. All the products together sum to ${num(evidence)}$, and {quotient}."
    )

"""Filtering: the belief about the hidden state as observations arrive."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from exactam.authoring import (
    Content,
    Mistake,
    Part,
    Problem,
    Q,
    Rng,
    Symbol,
    Term,
    entered,
    form,
    frac,
    listed,
    table,
)
from exactam.generators.hmm import models
from exactam.generators.hmm.models import TRANSPOSED, Hmm, Observations, Rules, transposed
from exactam.generators.probability.chances import check_known, fraction, handy, ratio, sized
from exactam.generators.probability.working import equals, num, weighted
from exactam.solvers import hmm as solver
from exactam.solvers.hmm import FilterStep, Model
from exactam.solvers.probability import expectation, normalise


class Tracking(NamedTuple):
    """``state`` is the one whose probability is asked for; by default the first."""

    model: Hmm
    observations: Observations
    state: Symbol | None = None

    def check(self) -> None:
        check_known([self.name], self.model.states, "state", "state")

    @property
    def name(self) -> str:
        return self.state or self.model.states[0]

    @property
    def asked(self) -> int:
        return self.model.states.index(self.name)


def trackings(rng: Rng, rules: Rules) -> Iterator[Tracking]:
    """Twins ask about the same state, and every belief on the way is a small fraction."""
    count, length = sized(rules.difficulty, (2, 1), (2, 2), (3, 2))
    asked = rng.below(count)
    for hmm in models.hmms(rng, count):
        for symbols in rng.shuffled([(0, 0), (0, 1), (1, 0), (1, 1)]):
            steps = solver.forward(hmm.model(rules), symbols[:length])
            if all(handy(belief) for step in steps for belief in step.update.posterior):
                yield Tracking(hmm, tuple(hmm.symbols[at] for at in symbols[:length]), hmm.states[asked])
                break


def facts(given: Tracking, rules: Rules) -> dict[str, Any]:
    model, symbols = given.model.model(rules), given.model.indices(given.observations)
    trellis = solver.viterbi(model, symbols)
    return {
        "likelihood": solver.likelihood(model, symbols),
        "filtered": [step.update.posterior for step in solver.forward(model, symbols)],
        "smoothed": solver.smooth(model, symbols),
        "viterbi_path": [given.model.states[state] for state in next(solver.best_paths(trellis))],
        "viterbi_joint": max(cell.value for cell in trellis[-1]),
    }


@form("hmm/filtering", "Filtering in a hidden Markov model", sample=trackings, facts=facts, primary=True)
def filtering(given: Tracking, rules: Rules) -> Problem:
    """The belief about the hidden state after an observation, after a transition, and in hindsight."""
    model, symbols, asked = given.model.model(rules), given.model.indices(given.observations), given.asked
    models.check_possible(solver.likelihood(model, symbols))
    steps, last = solver.forward(model, symbols), len(symbols)
    # With one observation the prediction looks past it; with more, it leads up to the last one.
    known = max(1, last - 1)
    belief = steps[known - 1].update.posterior
    predicted = solver.predict(belief, model.transition)

    def asking(time: int, seen: int) -> str:
        return f"What is ${_belief(given, rules, time, seen)}$?"

    parts = [
        Part(
            "belief",
            asking(known, known),
            fraction(belief[asked]),
            _update_mistakes(model, symbols[:known], steps, asked),
        ),
        Part(
            "predicted",
            asking(known + 1, known),
            fraction(predicted[asked]),
            _prediction_mistakes(model, belief, asked),
            follows=lambda: _predicted_from(entered("belief"), model, asked),
            reveals=["belief"],
            main=last == 1,
        ),
    ]
    if last > 1:
        parts += [
            Part(
                "filtered",
                asking(last, last),
                fraction(steps[-1].update.posterior[asked]),
                _update_mistakes(model, symbols, steps, asked),
                weight=2,
                follows=lambda: _filtered_from(entered("predicted"), model, symbols[-1], asked),
                reveals=["belief", "predicted"],
                main=True,
            ),
            Part(
                "smoothed",
                asking(known, last),
                lambda: fraction(solver.smooth(model, symbols)[-2][asked]),
                [
                    Mistake(
                        "filtered-only",
                        "This ignores the later observation, which is evidence too.",
                        belief[asked],
                    ),
                    Mistake("wrong-step", "This is about the last state.", steps[-1].update.posterior[asked]),
                ],
                weight=2,
                default=False,
            ),
        ]
    return Problem(
        statement=models.describe(given.model, rules),
        parts=parts,
        solution=_explain(given, rules, model, steps),
        workload=sum(2 * len(step.predicted) for step in steps) + known * len(predicted) ** 2,
        worthwhile=predicted[asked] != belief[asked] and predicted[asked].denominator > 2,
    )


def _belief(given: Tracking, rules: Rules, time: int, seen: int) -> str:
    return rf"P({rules.state(time, given.name)} \mid {rules.evidence(given.observations[:seen])})"


def _predicted_from(belief: Term, model: Model, asked: int) -> Term | dict[str, Term]:
    """One number is the whole belief only if there are two states."""
    if len(model.initial) > 2:
        return {}
    return belief * model.transition[asked][asked] + (1 - belief) * model.transition[1 - asked][asked]


def _filtered_from(predicted: Term, model: Model, symbol: int, asked: int) -> Term | dict[str, Term]:
    if len(model.initial) > 2:
        return {}
    own = predicted * model.emission[asked][symbol]
    return own / (own + (1 - predicted) * model.emission[1 - asked][symbol])


def _update_mistakes(
    model: Model, symbols: Sequence[int], steps: list[FilterStep], asked: int
) -> Iterator[Mistake]:
    step, emitted = steps[len(symbols) - 1], [row[symbols[-1]] for row in model.emission]

    def updated(prior: Sequence[Q]) -> Q | None:
        return ratio(prior[asked] * emitted[asked], expectation(emitted, prior))

    feedback = "This is not normalised. Divide by the sum over all the states."
    yield Mistake("not-normalised", feedback, step.update.joint[asked])
    yield Mistake("emission-dropped", "This ignores the latest observation.", step.predicted[asked])
    feedback = "This uses the latest observation alone, as if all states had been equally likely."
    yield Mistake("prior-dropped", feedback, normalise(emitted).posterior[asked])
    yield Mistake(
        "other-state",
        "This is the probability of **not** being in that state.",
        1 - step.update.posterior[asked],
    )
    feedback = "This is the probability of the observation given the state: the other way round."
    yield Mistake("reversed", feedback, emitted[asked])
    feedback = "This reads the wrong column of the emission table."
    missed = [1 - chance for chance in emitted]
    yield Mistake(
        "wrong-column",
        feedback,
        ratio(step.predicted[asked] * missed[asked], expectation(missed, step.predicted)),
    )
    if len(symbols) == 1:
        feedback = "This has one transition too many. Check which state the start table describes."
        yield Mistake("extra-transition", feedback, updated(solver.predict(model.initial, model.transition)))
    else:
        before = steps[len(symbols) - 2].update.posterior
        yield Mistake(
            "transition-dropped", "This skips the transition between the observations.", updated(before)
        )
        yield Mistake("transposed", TRANSPOSED, updated(solver.predict(before, transposed(model.transition))))


def _prediction_mistakes(model: Model, belief: Sequence[Q], asked: int) -> Iterator[Mistake]:
    yield Mistake("transposed", TRANSPOSED, solver.predict(belief, transposed(model.transition))[asked])
    yield Mistake("transition-dropped", "This is the belief before the transition.", belief[asked])
    feedback = "This counts only staying in the state. It can be reached from every state."
    yield Mistake("staying-only", feedback, belief[asked] * model.transition[asked][asked])
    feedback = "This makes a transition from the first state's prior, ignoring what was observed."
    yield Mistake("evidence-ignored", feedback, solver.predict(model.initial, model.transition)[asked])
    feedback = "This is the probability of **not** being in that state."
    yield Mistake("other-state", feedback, 1 - solver.predict(belief, model.transition)[asked])


def _mixed(beliefs: Sequence[Q], entries: Sequence[Q]) -> str:
    return " + ".join(
        rf"{frac(belief)} \times {num(entry)}" for belief, entry in zip(beliefs, entries, strict=True)
    )


def _explain(given: Tracking, rules: Rules, model: Model, steps: list[FilterStep]) -> Content:
    hmm, symbols, asked = given.model, given.model.indices(given.observations), given.asked
    yield (
        "To predict, weight the transitions into each state by the last belief. To take in an observation, "
        "multiply each state's probability by its emission, and divide by the sum of those products."
    )
    yield from models.explain_start(hmm, rules)
    for time, (step, symbol) in enumerate(zip(steps, symbols, strict=True), 1):
        if time > 1:
            yield _prediction(given, rules, steps[time - 2].update.posterior, time)
        shown = num if time == 1 else frac
        rows = (
            [name, equals(rf"{shown(prior)} \times {num(row[symbol])}", shown(joint)), f"${frac(belief)}$"]
            for name, prior, row, joint, belief in zip(
                hmm.states,
                step.predicted,
                model.emission,
                step.update.joint,
                step.update.posterior,
                strict=True,
            )
        )
        yield (
            f"**Observe ${rules.seen(time, hmm.symbols[symbol])}$.** The products sum to "
            f"${shown(step.update.evidence)}$, so "
            f"${_belief(given, rules, time, time)} = {frac(step.update.posterior[asked])}$."
        )
        yield table([["State", "Product", "Belief"], *rows], header_columns=1)
    if len(steps) == 1:
        yield _prediction(given, rules, steps[0].update.posterior, 2)
        return
    ahead, last = solver.backward(model, symbols)[-2], len(steps)
    emitted, before = [row[symbols[-1]] for row in model.emission], steps[-2].update.posterior
    chances = listed(
        f"{equals(weighted(moves, emitted), num(p))} from {name}"
        for name, moves, p in zip(hmm.states, model.transition, ahead, strict=True)
    )
    products = listed(
        equals(_mixed([belief], [p]), frac(belief * p)) for belief, p in zip(before, ahead, strict=True)
    )
    yield (
        f"**In hindsight.** The chance of observing {given.observations[-1]} one step later is {chances}. "
        f"Multiply the belief at step {last - 1} by these: {products}. Dividing by their sum gives "
        f"${_belief(given, rules, last - 1, last)} = {frac(solver.smooth(model, symbols)[-2][asked])}$."
    )


def _prediction(given: Tracking, rules: Rules, belief: Sequence[Q], time: int) -> str:
    hmm = given.model
    found = zip(hmm.states, transposed(hmm.transition), solver.predict(belief, hmm.transition), strict=True)
    sums = "; ".join(f"for {name}, {equals(_mixed(belief, into), frac(p))}" for name, into, p in found)
    return f"**Predict ${rules.state(time)}$** from the observations so far: {sums}."

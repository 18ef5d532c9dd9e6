"""The probability of a path of hidden states, alone and with its observations."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from exactam.authoring import Content, Mistake, Part, Problem, Q, Rng, entered, form, listed, table
from exactam.generators.hmm import models
from exactam.generators.hmm.models import TRANSPOSED, Hmm, Observations, Rules, transposed
from exactam.generators.probability.chances import (
    PRODUCT_PLACES,
    SMALLEST_PRODUCT,
    check_known,
    check_length,
    sized,
    small,
)
from exactam.generators.probability.working import equals, num, times
from exactam.rational import decimal_places
from exactam.solvers.hmm import Model, path_factors
from exactam.solvers.probability import product


class Walk(NamedTuple):
    model: Hmm
    observations: Observations
    path: Observations

    def check(self) -> None:
        self.model.indices(self.observations)
        check_known(self.path, self.model.states, "state", "path")
        check_length(self.path, len(self.observations), "observation", "path")

    def factors(self, model: Model) -> tuple[list[Q], list[Q]]:
        """Those of entering each state, and those of emitting each symbol."""
        states = [self.model.states.index(name) for name in self.path]
        return path_factors(model, states, self.model.indices(self.observations))


def walks(rng: Rng, rules: Rules) -> Iterator[Walk]:
    states, length = sized(rules.difficulty, (2, 2), (3, 3), (3, 4))
    for hmm in models.hmms(rng, states):
        observations, path = (
            tuple(rng.choice(names) for _ in range(length)) for names in (hmm.symbols, hmm.states)
        )
        if len(set(path)) > 1 and len(set(observations)) > 1:
            yield Walk(hmm, observations, path)


@form("hmm/path-probability", "The probability of a path", sample=walks)
def path_probability(walk: Walk, rules: Rules) -> Problem:
    """The probability of a sequence of hidden states, of the observations given it, and of both."""
    model = walk.model.model(rules)
    entering, emitting = walk.factors(model)
    moves, emissions = product(entering), product(emitting)
    parts = [
        Part(
            "states",
            "Before anything is observed, what is the probability of this path?",
            small(moves),
            _state_mistakes(walk, model, lambda wrong: wrong),
        ),
        Part(
            "emissions",
            "What is the probability of these observations, given this path?",
            small(emissions),
            _emission_mistakes(walk, model, moves),
        ),
        Part(
            "joint",
            "What is the joint probability of this path and these observations?",
            small(moves * emissions),
            _joint_mistakes(walk, model, moves, emitting),
            follows=lambda: entered("states") * entered("emissions"),
            reveals=["states", "emissions"],
            main=True,
        ),
    ]
    return Problem(
        statement=_statement(walk, rules),
        # Nothing can be conditioned on an impossible path.
        parts=[part for part in parts if moves or part.id != "emissions"],
        solution=_explain(walk, rules, entering, emitting),
        workload=len(entering) + len(emitting),
        worthwhile=moves * emissions >= SMALLEST_PRODUCT
        and decimal_places(moves * emissions, PRODUCT_PLACES) is not None,
    )


def _state_mistakes(walk: Walk, model: Model, answer: Callable[[Q], Q]) -> Iterator[Mistake]:
    entering, _ = walk.factors(model)
    backwards, _ = walk.factors(model._replace(transition=transposed(model.transition)))
    yield Mistake("transposed", TRANSPOSED, answer(product(backwards)))
    yield Mistake(
        "start-dropped", "This leaves out the probability of the first state.", answer(product(entering[1:]))
    )
    afresh, _ = walk.factors(model._replace(transition=[model.initial] * len(model.initial)))
    feedback = "This draws every state like the first. A later state depends on the one before it."
    yield Mistake("no-memory", feedback, answer(product(afresh)))


def _emission_mistakes(walk: Walk, model: Model, moves: Q) -> Iterator[Mistake]:
    _, emitting = walk.factors(model)
    feedback = "This includes the probability of the path, but the path is given."
    yield Mistake("path-included", feedback, moves * product(emitting))
    yield Mistake("emission-dropped", "This leaves out the first observation.", product(emitting[1:]))
    _, late = walk._replace(path=(walk.path[0], *walk.path[:-1])).factors(model)
    feedback = "This pairs an observation with the state before. It comes from the state at the same step."
    yield Mistake("one-step-late", feedback, product(late))
    _, first = walk._replace(observations=walk.model.symbols[:1] * len(walk.path)).factors(model)
    yield Mistake(
        "wrong-column", "This reads the emission table's first column at every step.", product(first)
    )


def _joint_mistakes(walk: Walk, model: Model, moves: Q, emitting: list[Q]) -> Iterator[Mistake]:
    yield from _state_mistakes(walk, model, lambda wrong: wrong * product(emitting))
    yield Mistake("emission-dropped", "This leaves out the first observation.", moves * product(emitting[1:]))
    yield Mistake("states-only", "This is the probability of the states alone.", moves)


def _statement(walk: Walk, rules: Rules) -> Content:
    yield from models.describe(walk.model, rules)
    yield f"Consider this path of hidden states and these observations.{rules.path_rule}"
    rows = [
        ["$t$", *(f"${time + 1}$" for time in range(len(walk.path)))],
        [f"Path, ${rules.state('t')}$", *walk.path],
        [f"Observations, ${rules.seen('t')}$", *walk.observations],
    ]
    yield table(rows, header_columns=1)


def _explain(walk: Walk, rules: Rules, entering: list[Q], emitting: list[Q]) -> Content:
    moves, emissions = product(entering), product(emitting)
    yield from models.explain_start(walk.model, rules)
    yield (
        f"**Path.** Multiply $P({rules.state(1, walk.path[0])})$ by one transition for each later step: "
        f"{equals(times(entering), num(moves))}."
    )
    pairs = listed(
        f"{symbol} from {state}" for symbol, state in zip(walk.observations, walk.path, strict=True)
    )
    yield (
        f"**Observations.** Given the path, each depends only on its own state. For {pairs}, "
        f"this gives {equals(times(emitting), num(emissions))}."
    )
    yield f"**Both.** By the product rule, {equals(times([moves, emissions]), num(moves * emissions))}."

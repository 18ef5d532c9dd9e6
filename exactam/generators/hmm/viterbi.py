"""The Viterbi algorithm, filled in on a trellis."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Drawing,
    Figure,
    InputError,
    Mistake,
    Order,
    Part,
    Problem,
    Q,
    Rng,
    Term,
    bullets,
    entered,
    form,
    greatest,
    listed,
    text_width,
)
from exactam.generators.hmm import models
from exactam.generators.hmm.models import TRANSPOSED, Hmm, Observations, Rules, transposed
from exactam.generators.probability.chances import sized, small
from exactam.generators.probability.working import cell, equals, num, times, word
from exactam.rational import decimal_places
from exactam.solvers import hmm as solver
from exactam.solvers.hmm import Model, Trellis

MAX_TIES = 64
_PLACES = 5  # of the six that three steps in tenths can need
_HEIGHT, _ROW, _GAP = 42, 56, 56


class Decoding(NamedTuple):
    model: Hmm
    observations: Observations

    def boxes(self) -> dict[str, tuple[int, int]]:
        """The step and state of each box, from 0."""
        cells = product(range(len(self.observations)), enumerate(self.model.states))
        return {f"{time + 1}-{name}": (time, state) for time, (state, name) in cells}

    def label(self, time: int, state: int) -> str:
        return f"v_{time + 1}({word(self.model.states[state])})"

    def named(self, path: Sequence[int]) -> list[str]:
        return [self.model.states[state] for state in path]


def decodings(rng: Rng, rules: Rules) -> Iterator[Decoding]:
    count, length = sized(rules.difficulty, (2, 2), (2, 3), (3, 3))
    for hmm in models.hmms(rng, count):
        symbols = rng.shuffled([0, 1, rng.below(2)][:length])
        if _instructive(hmm.model(rules), symbols):
            yield Decoding(hmm, tuple(hmm.symbols[at] for at in symbols))


def _instructive(model: Model, symbols: list[int]) -> bool:
    """Whether the values are short, nothing ties, and some shortcut gives the wrong path."""
    trellis = solver.viterbi(model, symbols)
    if any(decimal_places(node.value, _PLACES) is None for node in trellis[-1]):
        return False
    best, *tied = solver.best_paths(trellis)
    return (
        not tied
        and not best == _tops(trellis) == _by_emission(model, symbols)
        and all(len(node.best_previous) < 2 for column in trellis for node in column)
    )


@form("hmm/viterbi", "The Viterbi algorithm", sample=decodings)
def viterbi(given: Decoding, rules: Rules) -> Problem:
    """Fill in the Viterbi trellis, and find the likeliest sequence of hidden states."""
    model, symbols, boxes = given.model.model(rules), given.model.indices(given.observations), given.boxes()
    trellis = solver.viterbi(model, symbols)
    models.check_possible(max(node.value for node in trellis[-1]))
    best, *tied = islice(solver.best_paths(trellis), MAX_TIES + 1)
    if len(tied) == MAX_TIES:
        raise InputError(
            f"more than {MAX_TIES} paths tie as the likeliest. Break the model's symmetry.", "model"
        )
    single = next(name for name, (time, _) in boxes.items() if time == len(symbols) - 1)
    parts = [
        Part(
            "trellis",
            "Fill in the value of each node of the trellis.",
            Boxes(
                {name: small(trellis[t][s].value, f"${given.label(t, s)}$") for name, (t, s) in boxes.items()}
            ),
            _value_mistakes(model, symbols, trellis),
            weight=3,
            follows=lambda: _from_the_step_before(given, model, symbols),
            choice_prompt=f"What is ${given.label(*boxes[single])}$?",
            choice_box=single,
        ),
        Part(
            "path",
            f"Given the observations, what are the states of the most probable path, from ${rules.state(1)}$ "
            f"to ${rules.state(len(symbols))}$?",
            Order(given.named(best), given.model.states, also=map(given.named, tied)),
            _path_mistakes(model, symbols, trellis, given.named),
            choices=min(5, len(model.initial) ** len(symbols)),
        ),
    ]
    return Problem(
        statement=_statement(given, rules),
        parts=parts,
        solution=_explain(given, rules, model, trellis, best),
        workload=sum(len(node.arrivals) + 1 for column in trellis for node in column),
    )


def _from_the_step_before(given: Decoding, model: Model, symbols: list[int]) -> dict[str, Term]:
    own = {place: entered(f"trellis.{name}") for name, place in given.boxes().items()}
    return {
        name: greatest(own[time - 1, old] * row[state] for old, row in enumerate(model.transition))
        * model.emission[state][symbols[time]]
        for name, (time, state) in given.boxes().items()
        if time
    }


def _misread(model: Model) -> Iterator[tuple[str, str, Model]]:
    yield "transposed", TRANSPOSED, model._replace(transition=transposed(model.transition))
    yield (
        "start-dropped",
        "This leaves out the first state's probability.",
        model._replace(initial=[Q(1)] * len(model.initial)),
    )


def _value_mistakes(model: Model, symbols: list[int], trellis: Trellis) -> Iterator[Mistake]:
    feedback = (
        "This adds over the previous states, as the forward algorithm does. Viterbi keeps only the best."
    )
    yield Mistake(
        "sum-for-max",
        feedback,
        [value for column in solver.joint_forward(model, symbols) for value in column],
    )
    for name, feedback, misread in _misread(model):
        yield Mistake(
            name, feedback, [node.value for column in solver.viterbi(misread, symbols) for node in column]
        )
    values = [node.value for column in trellis[:-1] for node in column]
    bare = [max(node.arrivals, default=prior) for node, prior in zip(trellis[-1], model.initial, strict=True)]
    yield Mistake("emission-dropped", "This leaves out the last step's emission.", values + bare)
    columns = [[node.value for node in trellis[0]]]
    for symbol in symbols[1:]:
        top = max(columns[-1])
        moves = model.transition[columns[-1].index(top)]
        columns.append([top * move * row[symbol] for move, row in zip(moves, model.emission, strict=True)])
    feedback = (
        "This always comes from the largest node of the step before. Compare after multiplying by the "
        "transitions."
    )
    yield Mistake("largest-node-followed", feedback, [value for column in columns for value in column])


def _tops(trellis: Trellis) -> list[int]:
    return [max((node.value, state) for state, node in enumerate(column))[1] for column in trellis]


def _by_emission(model: Model, symbols: list[int]) -> list[int]:
    return [max((row[symbol], state) for state, row in enumerate(model.emission))[1] for symbol in symbols]


def _path_mistakes(
    model: Model, symbols: list[int], trellis: Trellis, named: Callable[[Sequence[int]], list[str]]
) -> Iterator[Mistake]:
    feedback = (
        "This takes the largest node at each step. Follow the best predecessors back from the last step."
    )
    yield Mistake("best-per-step", feedback, named(_tops(trellis)))
    feedback = "This picks the state that best explains each observation, ignoring the transitions."
    yield Mistake("emissions-only", feedback, named(_by_emission(model, symbols)))
    for name, feedback, misread in _misread(model):
        yield Mistake(name, feedback, named(next(solver.best_paths(solver.viterbi(misread, symbols)))))
    feedback = "This lists the states in the order of tracing back. Start with the first step."
    yield Mistake("backwards", feedback, named(next(solver.best_paths(trellis))[::-1]))


def _draw(given: Decoding, rules: Rules, solved: Trellis | None = None, path: Sequence[int] = ()) -> Figure:
    """Empty, with every transition; or solved, with each node's best predecessors."""
    drawing, boxes = Drawing(), given.boxes()
    headings = [f"${rules.seen(time, symbol)}$" for time, symbol in enumerate(given.observations, 1)]
    values = {name: cell(solved[t][s].value) for name, (t, s) in boxes.items()} if solved else {}
    labels = {name: f"${given.label(*place)}$" for name, place in boxes.items()}
    width = max(76, *(text_width(text) + 8 for text in (*headings, *labels.values(), *values.values())))
    pitch = width + (_GAP if len(headings) <= 4 else _GAP // 2)
    for time, heading in enumerate(headings):
        drawing.label((time * pitch, -_HEIGHT / 2 - 12), heading)
    for name, (time, state) in boxes.items():
        x, y = time * pitch, state * _ROW
        on_path = bool(path) and path[time] == state
        drawing.rectangle((x, y), width, _HEIGHT, pen="bold" if on_path else "thin")
        drawing.label((x, y - 11), labels[name], size=9)
        if solved:
            drawing.label((x, y + 8), values[name])
        else:
            drawing.slot((x, y + 8), f"trellis.{name}", width=66)
        before = (
            solved[time][state].best_previous if solved else range(len(given.model.states) if time else 0)
        )
        for old in before:
            drawing.arrow(
                (x - pitch + width / 2, old * _ROW),
                (x - width / 2, y + 7 * max(-2, min(2, old - state))),
                pen="bold" if on_path and path[time - 1] == old else "thin",
            )
    if solved:
        filled = "; ".join(f"{labels[name]} is {values[name]}" for name in boxes)
        return drawing.figure(
            f"The solved trellis: {filled}. The path {', '.join(given.named(path))} is bold."
        )
    return drawing.figure(
        f"A trellis with a column for each of {listed(headings)}, and a row for each of "
        f"{listed(given.model.states)}. An arrow leads from each node to every node of the next column."
    )


def _statement(given: Decoding, rules: Rules) -> Content:
    yield from models.describe(given.model, rules)
    yield (
        f"The observations are {', '.join(given.observations)}, in that order. Each path that ends in state "
        "$s$ at time $t$ has a joint probability with the first $t$ observations. The Viterbi value "
        f"$v_t(s)$ is the largest of these. Do not normalise it or take logarithms.{rules.path_rule}"
    )
    yield _draw(given, rules)


def _explain(given: Decoding, rules: Rules, model: Model, trellis: Trellis, path: list[int]) -> Content:
    symbols = given.model.indices(given.observations)

    def worked(time: int, state: int) -> str:
        node, emission = trellis[time][state], model.emission[state][symbols[time]]
        if not time:
            return equals(given.label(time, state), times([model.initial[state], emission]), num(node.value))
        arrivals = ", \\; ".join(
            times([old.value, row[state]])
            for old, row in zip(trellis[time - 1], model.transition, strict=True)
        )
        chain = equals(given.label(time, state), rf"\max({arrivals}) \times {num(emission)}", num(node.value))
        return f"{chain}, from {listed(given.named(node.best_previous), 'or')}"

    yield from models.explain_start(given.model, rules)
    yield (
        "**Trellis.** At the first step, multiply each state's probability by its emission. At each later "
        "step, multiply each previous value by its transition into the state, keep the largest, and "
        "multiply by the emission."
    )
    yield bullets(worked(*place) for place in given.boxes().values())
    yield _draw(given, rules, trellis, path)
    yield (
        f"**Path.** The largest value at the last step is ${given.label(len(path) - 1, path[-1])}$. "
        f"Following each node's best predecessor back from it gives {', '.join(given.named(path))}, read "
        "from the first step."
    )

"""Convolution in one dimension, forwards and backwards."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Cosmetic,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    Part,
    Problem,
    Q,
    Rng,
    Whole,
    bullets,
    dec,
    entered,
    factor,
    form,
    formula,
    side_by_side,
    steps,
    total,
)
from exactam.generators.convolution import filters
from exactam.generators.convolution.filters import Row, Rules, offsets, products, series
from exactam.solvers.convolution import apply_filter, deconvolve, weights


class Signal(NamedTuple):
    signal: Row
    kernel: Annotated[tuple[Q, ...], Limit(1, 7)]
    asked: Annotated[int, Cosmetic, Limit(0, None)] = 0  # which output the choice format asks, wrapping round


def _taps(rng: Rng, most: int) -> tuple[Q, ...]:
    return tuple(map(Q, rng.sample([tap for tap in range(-most + 1, most + 1) if tap], 3)))


def signals(rng: Rng, rules: Rules) -> Iterator[Signal]:
    length = {"easy": 4, "medium": 5, "hard": 7}[rules.difficulty]
    taps, asked = _taps(rng, 4), rng.choice((0, len(rules.outputs(length, 3)) - 1, rng.below(length)))
    while True:
        yield Signal(tuple(Q(rng.between(1, 9)) for _ in range(length)), taps, asked)


@form(
    "convolution/signal",
    "Filtering a signal",
    sample=signals,
    facts=lambda one, rules: {
        "output": apply_filter([one.signal], [one.kernel], rules.operation, rules.extent, rules.padding)[0]
    },
)
def filtered(given: Signal, rules: Rules) -> Problem:
    """Convolution in one dimension: every output of a short signal, with stated padding."""
    image, kernel = [given.signal], [given.kernel]
    indices = rules.outputs(len(given.signal), len(given.kernel))
    cells, asked = [(0, n) for n in indices], given.asked % len(indices)
    output = rules.at(image, kernel, cells)
    part = Part(
        "output",
        "Find $y[n]$ at each of these indices.",
        Boxes(
            {
                f"y{place}": Whole(value, f"$y[{indices[place]}]$", decimal=True)
                for place, value in enumerate(output)
            }
        ),
        rules.mistakes(image, kernel, cells),
        weight=3,
        blocks=[series("n", "y", indices, (f"[[output.y{place}]]" for place in range(len(output))))],
        choice_prompt=f"What is $y[{indices[asked]}]$?",
        choice_box=f"y{asked}",
    )

    def statement() -> Content:
        yield f"The {rules.operation} of a signal $x$ with a kernel $h$ is"
        yield formula(filters.definition(rules.operation, 1))
        yield f"The kernel has only the weights shown. {rules.outside()}"
        yield side_by_side(
            series("n", "x", range(len(given.signal)), given.signal),
            series("m", "h", offsets(len(given.kernel), rules.operation), given.kernel),
        )

    def explain() -> Content:
        laid = ", ".join(map(dec, weights(kernel, rules.operation)[0]))
        yield (
            f"{filters.method(rules.operation)} From left to right the "
            f"weights are ${laid}$, with $h[0]$ over $x[n]$."
        )
        yield bullets(f"$y[{cell[1]}] =$ {products(rules.terms(image, kernel, cell))}" for cell in cells)

    return Problem(statement(), [part], explain(), len(cells) * len(given.kernel))


class InverseRules(NamedTuple):
    operation: filters.Flip = "convolution"
    difficulty: Difficulty = "medium"


class Observed(NamedTuple):
    signal: Row
    output: Annotated[tuple[Q, ...], Limit(1, 18)]  # every output where kernel and signal overlap
    probe: Annotated[tuple[Q, ...], Limit(0, 12)] = ()  # another signal for the same kernel

    def check(self) -> None:
        if not self.signal[0]:
            raise InputError("leave out the zeros at the start of the signal and of its output.", "signal")
        if len(self.output) < len(self.signal):
            raise InputError("give the full output, which is at least as long as the signal.", "output")
        kernel = deconvolve(self.signal, self.output)
        if apply_filter([self.signal], [kernel], extent="full")[0] != list(self.output):
            raise InputError("no kernel turns this signal into this output.", "output")


def observations(rng: Rng, rules: InverseRules) -> Iterator[Observed]:
    most = {"easy": 3, "medium": 5, "hard": 9}[rules.difficulty]
    signal = (Q(rng.between(1, 3)), *(Q(rng.between(1, most)) for _ in range(2)), Q(rng.between(2, most)))
    probe, pool = tuple(map(Q, rng.sample(range(1, 8), 3))), _taps(rng, most)
    pool += tuple(Q(tap) for tap in rng.sample(range(1, most + 1), 2) if tap not in pool)
    while True:
        yield Observed(signal, tuple(apply_filter([signal], [rng.sample(pool, 3)], extent="full")[0]), probe)


@form(
    "convolution/kernel",
    "The kernel from input and output",
    sample=observations,
    facts=lambda one, rules: {
        "kernel": weights([deconvolve(one.signal, one.output)[::-1]], rules.operation)[0]
    },
)
def kernel_from_output(seen: Observed, rules: InverseRules) -> Problem:
    """Inverse: the kernel that turned a signal into an output, and what it does to another."""
    found, forward = deconvolve(seen.signal, seen.output), Rules(rules.operation, "full")
    order = 1 if rules.operation == "convolution" else -1  # the order in which the weights are found
    kernel, taps = found[::order], offsets(len(found), rules.operation)
    outputs, middle = forward.outputs(len(seen.signal), len(kernel)), (0, len(seen.probe) // 2)
    wrong_kernels = [
        ("flip-mishandled", filters.FLIP, kernel[::-1]),
        (
            "overlap-ignored",
            "Each output after the first holds several products. Subtract the known ones before dividing.",
            [value / seen.signal[0] for value in seen.output[: len(kernel)]][::order],
        ),
    ]
    parts = [
        Part(
            "kernel",
            f"What are the weights $({', '.join(f'h[{m}]' for m in taps)})$?",
            Boxes(
                {f"h{place}": Whole(tap, f"$h[{taps[place]}]$") for place, tap in enumerate(kernel)},
                lambda *texts: f"({', '.join(texts)})",
            ),
            [Mistake(*wrong) for wrong in wrong_kernels],
            weight=2,
            main=True,
        )
    ]
    if seen.probe:
        reads = {place: middle[1] - order * m for place, m in enumerate(taps)}
        parts.append(
            Part(
                "predict",
                f"The same kernel is applied in the same way to the signal "
                f"${', '.join(map(dec, seen.probe))}$, which starts at $n = 0$ and is 0 "
                f"elsewhere. What is the output at $n = {middle[1]}$?",
                Whole(forward.at([seen.probe], [kernel], [middle])[0]),
                (
                    one._replace(value=one.value[0])
                    for one in forward.mistakes([seen.probe], [kernel], [middle])
                ),
                follows=lambda: total(
                    entered(f"kernel.h{place}") * seen.probe[n]
                    for place, n in reads.items()
                    if 0 <= n < len(seen.probe)
                ),
            )
        )

    def statement() -> Content:
        yield f"The {rules.operation} of a signal $x$ with an unknown kernel $h$ gave the output $y$, where"
        yield formula(filters.definition(rules.operation, 1))
        yield f"The kernel has weights only from $m = {taps[0]}$ to $m = {taps[-1]}$. {forward.outside()}"
        yield side_by_side(
            series("n", "x", range(len(seen.signal)), seen.signal), series("n", "y", outputs, seen.output)
        )

    def explain() -> Content:
        yield (
            "**Kernel.** At the first output only one weight lies over "
            "the signal. Each later output brings in one more."
        )
        yield steps(_unravelled(seen, found, taps[::order], outputs))
        if seen.probe:
            yield f"**The other signal.** {filters.method(rules.operation)}"
            yield f"$y[{middle[1]}] =$ {products(forward.terms([seen.probe], [kernel], middle))}"

    workload = sum(len(str(abs(value))) for value in seen.output) + len(kernel) * (len(kernel) + 1) // 2
    return Problem(statement(), parts, explain(), workload)


def _unravelled(seen: Observed, found: Sequence[Q], taps: range, outputs: range) -> Iterator[str]:
    x = seen.signal
    for step, tap in enumerate(found):
        known = [
            rf"{factor(dec(x[step - m]))} \cdot {factor(dec(found[m]))}"
            for m in range(step)
            if step - m < len(x)
        ]
        equation = " + ".join([rf"{dec(x[0])} \cdot h[{taps[step]}]", *known])
        yield (
            f"$y[{outputs[step]}] = {equation} = "
            f"{dec(seen.output[step])}$, so $h[{taps[step]}] = {dec(tap)}$."
        )

"""An instructor's own family, with every kind of box in every kind of place."""

from typing import NamedTuple

from exactam.authoring import (
    Boxes,
    Drawing,
    Mistake,
    OneOf,
    Order,
    Part,
    Problem,
    Subset,
    Whole,
    entered,
    form,
    table,
)


class Pair(NamedTuple):
    a: int
    b: int


class Options(NamedTuple):
    pass


def pairs(rng, options):
    while True:
        yield Pair(rng.between(3, 40), rng.between(41, 80))


@form("kinds/all", "Every kind of box", sample=pairs)
def kinds(pair: Pair, options: Options) -> Problem:
    a, b = pair
    drawing = Drawing()
    drawing.label((0, 0), f"${a} + {b}$")
    drawing.slot((60, 0), "sums.sum")
    for x, name in ((0, "a"), (120, "b")):
        drawing.line((60, 15), (x, 90))
        drawing.label((x, 100), name)
        drawing.tick(((60 + x) / 2, 52), "even", name, line=((60, 15), (x, 90)))
    parity = ("even", "odd")
    return Problem(
        [f"Let $a = {a}$ and $b = {b}$.", drawing.figure(f"The sum of {a} and {b}, above a and b.")],
        [
            Part(
                "sums",
                "Find the sum and its double.",
                Boxes({"sum": Whole(a + b), "double": Whole(2 * (a + b))}),
                [
                    Mistake("subtracts", "This is the difference.", (b - a, 2 * (b - a))),
                    Mistake("multiplies", "This is the product.", (a * b, 2 * a * b)),
                ],
                weight=2,
                blocks=[table([["Double"], ["[[sums.double]]"]])],
                follows=lambda: {"double": 2 * entered("sums.sum")},
            ),
            Part(
                "even", "Which are even?", Subset([n for n, v in pair._asdict().items() if v % 2 == 0], "ab")
            ),
            Part(
                "parity",
                "Give the parities.",
                Boxes({"a": OneOf(parity[a % 2], parity), "b": OneOf(parity[b % 2], parity)}),
                blocks=[table([["a"], ["[[parity.a]]"]])],
            ),
            Part("order", "Sort them.", Order(["a", "b", "s"], {"s": "(a, b)", "b": "b", "a": "a"})),
        ],
        [f"The sum is ${a + b}$, by counting on."],
        workload=1,
    )

"""Showing an MDP: as a state diagram if its states can stand in a row, and otherwise as a table."""

from collections.abc import Iterator

from exactam.authoring import (
    Boxes,
    Content,
    Drawing,
    Figure,
    Node,
    OneOf,
    Q,
    Table,
    bullets,
    dec,
    factor,
    listed,
    table,
    text_width,
)
from exactam.generators.mdp.bellman import q_working, signed
from exactam.generators.mdp.process import Model, Outcome
from exactam.solvers.mdp import Values

_ACROSS, _UP, _RADIUS = 136, 66, 13


def label(symbol: str, *names: str) -> str:
    """Maths such as ``Q(A, walk)``."""
    return symbol + "(" + ", ".join(rf"\text{{{name}}}" for name in names) + ")"


def describe(model: Model, *, rewarded: bool = True) -> Content:
    on_transitions = rewarded and not model.rewards
    drawable = _fits(model, on_transitions)
    if drawable:
        text = (
            "In this Markov decision process, circles are states and dots are actions. An arrow from a "
            "dot shows the probability of that outcome"
        )
        text += " and then its reward $R(s, a, s')$." if on_transitions else "."
        text += " Each state has the reward $R(s)$ beside it." * bool(model.rewards)
    else:
        text = "The table gives a Markov decision process."
    if ends := [name for name, choices in model.transitions.items() if not choices]:
        worth = "its reward" if model.rewards else "0"
        text += f" An episode stops in {listed(ends, 'or')}" + f", whose value is {worth}" * rewarded + "."
    yield text + rf" The discount is $\gamma = {dec(model.gamma)}$."
    yield _diagram(model, on_transitions) if drawable else _table(model, on_transitions)
    if model.rewards and not drawable:
        rewards = listed(f"${label('R', name)} = {dec(reward)}$" for name, reward in model.rewards.items())
        yield f"The rewards are {rewards}."


def bracket(model: Model, later: str, action: str = "a") -> str:
    """Maths for the value of an action, where ``later`` is the value of what follows."""
    chance = rf"\sum_{{s'}} P(s' \mid s, {action}) \,"
    if model.rewards:
        return rf"R(s) + \gamma {chance} {later}"
    return rf"{chance} [R(s, {action}, s') + \gamma \, {later}]"


def mean_rewards(model: Model) -> Content:
    """The first step of a solution, where rewards lie on transitions."""
    if model.rewards:
        return
    yield "First find the expected immediate reward of each action."
    yield bullets(
        f"**{action.name}** in {model.names[state]}: $"
        + " + ".join(
            rf"{dec(p)} \cdot {factor(dec(reward or 0))}"
            for p, _, reward in model.transitions[model.names[state]][action.name]
        )
        + f" = {dec(action.reward)}$"
        for state in model.free
        for action in model.mdp.actions[state]
    )


def each_action(model: Model, state: int, values: Values) -> str:
    """A sentence that works out every action of a state."""
    workings = (f"**{a.name}** gives ${q_working(a, values, model.gamma)}$" for a in model.mdp.actions[state])
    return f"In {model.names[state]}, {listed(workings)}."


def _flat(number: Q) -> str:
    return str(number) if "frac" in dec(number) else dec(number)


def _text(outcome: Outcome, paid: bool) -> str:
    reward = outcome.reward or Q(0)
    return f"${_flat(outcome.p)}$" + f", ${'+' * (reward > 0)}{_flat(reward)}$" * paid


def _arcs(model: Model) -> Iterator[tuple[str, str, tuple[Outcome, ...]]]:
    for state, choices in model.transitions.items():
        for action, outcomes in choices.items():
            yield state, action, outcomes


def _fits(model: Model, paid: bool) -> bool:
    place = model.names.index
    return (
        len(model.names) <= 4
        and all(
            text_width(name) <= 2 * _RADIUS - 6 and len(model.transitions[name]) <= 2 for name in model.names
        )
        and all(len(_flat(reward)) <= 4 for reward in (model.rewards or {}).values())
        and all(
            len({outcome.to for outcome in outcomes}) == len(outcomes)
            and text_width(action) < _ACROSS - 20
            and all(
                abs(place(o.to) - place(state)) <= 1 and text_width(_text(o, paid), 9) <= 37 for o in outcomes
            )
            for state, action, outcomes in _arcs(model)
        )
    )


def _diagram(model: Model, paid: bool) -> Figure:
    drawing, last = Drawing(), len(model.names) - 1
    # An unseen frame keeps the figure the same size in every variant.
    drawing.line((-54, -_UP - 16), (last * _ACROSS + 54, _UP + 16), pen="none")
    nodes = {
        name: drawing.node((at * _ACROSS, 0), name, radius=_RADIUS) for at, name in enumerate(model.names)
    }
    sentences = [f"A state diagram with the states {listed(model.names)}."]
    for name, node in nodes.items():
        outward = 1 if node.x else -1
        if model.rewards:
            text = f"$R = {_flat(model.rewards[name])}$"
            drawing.label((node.x + outward * 19, 0), text, size=9, anchor="start" if node.x else "end")
            sentences.append(f"{name} has {text}.")
        if not model.transitions[name]:
            drawing.circle((node.x, 0), _RADIUS - 2.5)
        for down, (action, outcomes) in zip((-1, 1), model.transitions[name].items(), strict=False):
            dot = Node(node.x, down * _UP, 3)
            drawing.circle((dot.x, dot.y), dot.radius, fill=100)
            drawing.label((dot.x, dot.y + down * 11), action)
            drawing.edge(node, dot)
            for outcome in outcomes:
                target, text = nodes[outcome.to], _text(outcome, paid)
                if target == node:
                    turn = -down * outward
                    drawing.edge(dot, node, text, bend=10 * turn, side=turn, along=0.62)
                else:
                    drawing.edge(dot, target, text, side=-down if target.x > node.x else down, along=0.2)
            leads = [
                f"{o.to} with probability {_text(o, paid).replace(', ', ' and reward ')}" for o in outcomes
            ]
            sentences.append(f"In {name}, {action} leads to {', or to '.join(leads)}.")
    return drawing.figure(" ".join(sentences))


def _table(model: Model, paid: bool) -> Table:
    rows = [
        [state, action, outcome.to, f"${dec(outcome.p)}$", *[f"${signed(outcome.reward or Q(0))}$"] * paid]
        for state, action, outcomes in _arcs(model)
        for outcome in outcomes
    ]
    return table([["$s$", "$a$", "$s'$", r"$P(s' \mid s, a)$", *["$R(s, a, s')$"] * paid], *rows])


def policy_boxes(model: Model, best: dict[int, list[str]]) -> Boxes:
    """An action for each state, of which the first that is listed is the one to print."""
    return Boxes(
        {
            model.names[state]: OneOf(tied[0], list(model.transitions[model.names[state]]), also=tied)
            for state, tied in best.items()
        }
    )

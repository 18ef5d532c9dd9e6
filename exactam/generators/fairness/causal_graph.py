"""What a causal graph says about a decision and a protected attribute."""

from collections.abc import Iterator
from itertools import pairwise

from exactam.authoring import Content, Mistake, OneOf, Part, Problem, Subset, bullets, form, listed
from exactam.generators.fairness.causal_model import Model, Rules, draw, models
from exactam.solvers.d_separation import Edge, Path, paths, with_ancestors


def _workload(model: Model, rules: Rules) -> int:
    """Read each arrow, test each other variable, and follow each path to the decision."""
    routes = paths(model.edges, model.protected, model.decision)
    return len(model.edges) + len(model.others()) + sum(len(route.nodes) for route in routes)


@form("fairness/causal-graph", "Fairness and causal graphs", sample=models, workload=_workload)
def causal_graph(model: Model, rules: Rules) -> Problem:
    """Whether a protected attribute causes a decision, what stands in for it, and what explains the link."""
    a, d, others = model.protected, model.decision, model.others()
    link, proxies, screens = model.link(), model.proxies(), model.screens()
    links = {
        "cause": f"{a} is a cause of {d}, directly or through other variables",
        "associated": f"{a} is not a cause of {d}, but the two may be dependent",
        "independent": f"{a} and {d} must be independent",
    }
    proxy = f"A variable could be a proxy for {a} if the two may be dependent, with no other variable given."
    audit = f"An auditor conditions on each of {listed(others)} in turn."
    parts = [
        Part(
            "proxies",
            f"{proxy} Which of {listed(others)} could be proxies?",
            Subset(proxies, others),
            _proxy_mistakes(model),
            choice_prompt=f"{proxy} Which is the complete list of possible proxies among {listed(others)}?",
        ),
        Part(
            "screens",
            f"{audit} For which of them must {d} be independent of {a}, given that variable alone?",
            Subset(screens, others),
            _screen_mistakes(model),
            choice_prompt=f"{audit} Which is the complete list of those for which {d} must be "
            f"independent of {a}, given that variable alone?",
        ),
        Part(
            "link",
            f"With no other variable given, what does the graph say about {a} and {d}?",
            OneOf(link, links),
            reveals=["screens"],
        ),
    ]

    worthwhile = 0 < len(screens) < len(others) and len(proxies) < len(others) + (link != "independent")
    return Problem(
        _statement(model), parts, _explain(model, links[link]), _workload(model, rules), worthwhile
    )


def _proxy_mistakes(model: Model) -> Iterator[Mistake]:
    a, edges, others = model.protected, model.edges, model.others()
    yield Mistake(
        "neighbours-only",
        "Dependence travels along whole paths, not only along single arrows.",
        [one for one in others if (a, one) in edges or (one, a) in edges],
    )
    yield Mistake(
        "effects-only",
        "Dependence also runs against the arrows: to a cause, and on to that cause's other effects.",
        [one for one in others if a in with_ancestors(edges, [one])],
    )
    yield Mistake(
        "collider-ignored",
        "A path is blocked where two of its arrows meet head to head.",
        [one for one in others if paths(edges, a, one)],
    )


def _screen_mistakes(model: Model) -> Iterator[Mistake]:
    routes, others = paths(model.edges, model.protected, model.decision), model.others()
    active = [route for route in routes if route.active]
    yield Mistake(
        "collider-not-opened",
        "Conditioning on a variable where arrows meet head to "
        "head, or on one of its effects, opens that path.",
        [one for one in others if all(one in route.nodes for route in active)],
    )
    yield Mistake(
        "any-variable-blocks",
        "Lying on one path is not enough. Every path must be blocked.",
        [one for one in others if any(one in route.nodes for route in routes)],
    )
    yield Mistake(
        "parents-only",
        "It is blocking every path that counts, not being a direct cause of the decision.",
        [one for one in others if (one, model.decision) in model.edges],
    )


def _statement(model: Model) -> Content:
    yield (
        f"The designers of a decision system publish their assumptions as "
        f"this Bayesian network, in which each arrow runs "
        f"from a cause to its effect. {model.protected} is a protected "
        f"attribute and {model.decision} is the decision. "
        "The remaining variables are other facts about the person. Two "
        "variables **must** be independent if the graph "
        "guarantees it whatever the probabilities are; otherwise they **may** be dependent."
    )
    yield draw(model)


def _written(path: Path, edges: tuple[Edge, ...]) -> str:
    steps = (rf" $\{'right' if pair in edges else 'left'}arrow$ {pair[1]}" for pair in pairwise(path.nodes))
    return path.nodes[0] + "".join(steps)


def _explain(model: Model, link: str) -> Content:
    a, d, edges = model.protected, model.decision, model.edges
    yield (
        "Two variables must be independent if every path between them "
        "is blocked. A collider, where the path's arrows "
        "meet head to head, blocks it unless the collider or one of "
        "its effects is given. Any other variable on the "
        "path blocks it only when given."
    )
    yield (
        "**Proxies.** With no other variable given, look for a path with no "
        "collider. The variables that have one are shaded."
    )
    yield draw(model, model.proxies())
    open_paths = {one: [path for path in paths(edges, a, one) if path.active] for one in model.others()}
    yield bullets(
        f"{one}: {_written(found[0], edges)} is open."
        if found
        else f"{one}: no path from {a} is free of colliders."
        for one, found in open_paths.items()
    )
    yield f"**Conditioning.** Test the paths from {a} to {d} with each variable given in turn."
    lines = []
    for one in model.others():
        found = [path for path in paths(edges, a, d, [one]) if path.active]
        lines.append(
            f"Given {one}, {_written(found[0], edges)} is open."
            if found
            else f"Given {one}, **every path is blocked**."
        )
    yield bullets(lines)
    reason = {
        "cause": f"A chain of arrows leads from {a} to {d}, so demographic parity can fail.",
        "associated": f"No chain of arrows leads from {a} to {d}, yet a path with no collider joins them, "
        "so demographic parity can fail.",
        "independent": "No path between them is free of colliders, so demographic parity holds.",
    }
    yield f"**Attribute and decision.** {link}. {reason[model.link()]}"

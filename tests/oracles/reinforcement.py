"""Reinforcement learning by other routes: unrolled definitions, counting, and exact finite differences."""

import itertools
from fractions import Fraction as F

import mpmath


def written(table, steps, alpha, gamma, method, batch=False):
    """What each step writes, with Q defined by recursion on time rather than kept in a table."""

    def q(time, state, action):
        earlier = [t for t in range(time) if (steps[t]["state"], steps[t]["action"]) == (state, action)]
        return new(earlier[-1]) if earlier and not batch else F(table[state][action])

    def new(time):
        step = steps[time]
        ahead = [step["next_action"]] if method == "sarsa" else table[step["next_state"]]
        target = F(step["reward"]) + gamma * max(q(time, step["next_state"], action) for action in ahead)
        return (1 - alpha) * q(time, step["state"], step["action"]) + alpha * target

    return [new(time) for time in range(len(steps))]


def updates(instance, options):
    run = instance["table"], instance["steps"], F(instance["alpha"]), F(instance["gamma"])
    return {
        method: dict(zip("1234", written(*run, method, options["updating"] == "batch"), strict=False))
        for method in ("q-learning", "sarsa")
    }


def hidden_update(instance, options):
    """Try every twentieth as the rate and every small whole reward; exactly one of each must fit."""
    first = {**instance["first"], "reward": instance["first_reward"]}

    def replayed(alpha, *steps):
        return written(instance["table"], steps, alpha, F(instance["gamma"]), instance["method"])[-1]

    [rate] = [F(n, 20) for n in range(21) if replayed(F(n, 20), first) == F(first["new"])]
    second = instance["second"]
    [reward] = [
        r for r in range(-9, 20) if replayed(rate, first, {**second, "reward": r}) == F(second["new"])
    ]
    return {"rate": rate, "reward": reward}


def replay_model(instance, options):
    moves = list(itertools.chain(*instance["episodes"]))

    def matching(*keys):
        return [move for move in moves if all(move[key] == instance[key] for key in keys)]

    def average(numbers):
        return sum(map(F, numbers)) / len(numbers)

    landed = [move["next_state"] for move in matching("state", "action")]
    padded = landed + ["A", "B", "C", "end"] * int(instance["smoothing"])
    keys = {
        "state": ["state"],
        "action": ["state", "action"],
        "transition": ["state", "action", "next_state"],
    }
    returns = [
        sum(F(later["reward"]) * F(instance["gamma"]) ** delay for delay, later in enumerate(episode[at:]))
        for episode in instance["episodes"]
        for at, move in enumerate(episode)
        if move["state"] == instance["state"]
    ]
    return {
        "transition": average([state == instance["next_state"] for state in landed]),
        "smoothed": average([state == instance["smoothed_state"] for state in padded]),
        "reward": average([move["reward"] for move in matching(*keys[options["reward_of"]])]),
        "value": average(returns),
    }


def epsilon_greedy(instance, options):
    """List the equally likely outcomes of a coin, a random action and a tie-break."""
    values, epsilon = {a: F(q) for a, q in instance["values"].items()}, F(instance["epsilon"])
    best = [action for action in values if all(values[action] >= other for other in values.values())]
    pool = [action for action in values if options["explores"] == "all" or action not in best]
    outcomes = [
        random if coin < epsilon.numerator else greedy
        for coin, random, greedy in itertools.product(range(epsilon.denominator), pool, best)
    ]
    policy = {action: F(outcomes.count(action), len(outcomes)) for action in values}
    return {"policy": policy, "value": F(sum(int(values[action]) for action in outcomes), len(outcomes))}


def epsilon_first(instance, options):
    """Running counts and incremental means, with one sort key for both phases."""
    count, average, taken = dict.fromkeys(instance["seen"], 0), dict.fromkeys(instance["seen"], F(0)), []

    def receive(action, reward):
        count[action] += 1
        average[action] += (F(reward) - average[action]) / count[action]

    for action, rewards in instance["seen"].items():
        for reward in rewards:
            receive(action, reward)
    quota = instance["epsilon"]
    for reward in instance["rewards"]:
        taken.append(
            sorted(count, key=lambda a: (count[a], 0) if count[a] < quota else (quota, -average[a]))[0]
        )
        receive(taken[-1], reward)
    return {"actions": taken, "estimate": max(average.values())}


def deep_q(instance, options):
    """A central difference is exact for a quadratic loss."""

    def q(weights, features):
        return sum(F(w) * F(x) for w, x in zip(weights, instance[features], strict=True))

    ahead = [q(row, "next_features") for row in instance["weights"].values()]
    target = max(F(instance["reward"]) + F(instance["gamma"]) * value for value in ahead)
    own = list(map(F, instance["weights"][instance["action"]]))

    def loss(place=0, nudge=0):
        return (q([w + nudge * (at == place) for at, w in enumerate(own)], "features") - target) ** 2 / 2

    moved = {
        str(at + 1): w - F(instance["rate"]) * (loss(at, 1) - loss(at, -1)) / 2 for at, w in enumerate(own)
    }
    return {"target": target, "loss": loss(), "weights": moved}


def actor_critic(instance, options):
    """Real logarithms, exponentials and a numerical derivative, turned back into fractions."""

    def exact(number):
        return F(float(number)).limit_denominator(10**5)

    with mpmath.workdps(30):
        scores = {action: mpmath.log(int(power)) for action, power in instance["exponentials"].items()}
        first = next(iter(scores))

        def policy(nudge=0):
            moved = {**scores, first: scores[first] + nudge}
            return {a: 1 / sum(mpmath.exp(other - f) for other in moved.values()) for a, f in moved.items()}

        def objective(nudge=0):
            return sum(p * int(instance["critic"][action]) for action, p in policy(nudge).items())

        return {
            "policy": {action: exact(p) for action, p in policy().items()},
            "objective": exact(objective()),
            "gradient": exact(mpmath.diff(objective, 0)),
        }


def learners(instance, options):
    """A learner is on-policy if, on a test row, its expected target is the value of its behaviour."""
    row = [F(1), F(2), F(9)]
    policies = {
        "epsilon-greedy": [F(1, 10), F(1, 10), F(8, 10)],
        "softmax": [F(1, 7), F(2, 7), F(4, 7)],
        "uniform": [F(1, 3)] * 3,
    }
    worth = {name: sum(p * q for p, q in zip(policy, row, strict=True)) for name, policy in policies.items()}
    based, on_policy = set(), set()
    for name, learner in zip("JKLMNOPR", instance["learners"], strict=False):
        targets = {
            "best-next": max(row),
            "replay": max(row),
            "next-action": worth[learner["acts"]],
            "returns": worth[learner["acts"]],
            "mean-greedy": worth["epsilon-greedy"],
            "mean-uniform": sum(row) / 3,
        }
        if learner["learns"] not in targets:
            based.add(name)
        elif targets[learner["learns"]] == worth[learner["acts"]]:
            on_policy.add(name)
    return {"model-based": based, "on-policy": on_policy}


ORACLES = {
    "reinforcement/updates": updates,
    "reinforcement/hidden-update": hidden_update,
    "reinforcement/replay-model": replay_model,
    "reinforcement/epsilon-greedy": epsilon_greedy,
    "reinforcement/epsilon-first": epsilon_first,
    "reinforcement/deep-q": deep_q,
    "reinforcement/actor-critic": actor_critic,
    "reinforcement/learners": learners,
}
SETTINGS = {
    "reinforcement/updates": [{"alpha": "1/3", "gamma": "0.9"}],
    "reinforcement/replay-model": [{"smoothing": 3}],
}

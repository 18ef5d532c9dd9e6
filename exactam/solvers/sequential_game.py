"""A game in which the leader moves and the follower, who sees that move, replies."""

from itertools import product

from exactam.solvers.matrix_game import Cell, Game, best_of

Plan = tuple[int, ...]  # the follower's reply to each of the leader's moves


def plans(tree: Game) -> list[Plan]:
    """The follower's pure strategies. In ``tree``, cell (i, j) is the end of move i and reply j."""
    return list(product(*(range(len(replies)) for replies in tree.col_payoffs)))


def normal_form(tree: Game) -> Game:
    """One row for each move and one column for each plan."""
    columns = plans(tree)
    leader, follower = ([[ends[plan[i]] for plan in columns] for i, ends in enumerate(side)] for side in tree)
    return Game(leader, follower)


def backward_induction(tree: Game) -> list[Cell]:
    """The cells of the normal form that are subgame perfect: one, unless a player faces a tie."""
    best_replies = [best_of(payoffs) for payoffs in tree.col_payoffs]
    return sorted(
        (move, column)
        for column, plan in enumerate(plans(tree))
        if all(reply in best for reply, best in zip(plan, best_replies, strict=True))
        for move in best_of([ends[reply] for ends, reply in zip(tree.row_payoffs, plan, strict=True)])
    )

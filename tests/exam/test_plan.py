from collections import Counter

from exactam.building import load_plan
from exactam.starters import examples

TREE = '[[problems]]\nform = "game-tree/pruning"\n'
CAMERA = '[[problems]]\nform = "pinhole/projection"\n'


def dealt(plan, student="ann"):
    return {item.question: item.problem for item in plan.deal(student)}


def test_adding_a_problem_changes_no_other(plan_of):
    before, after = dealt(plan_of(TREE)), dealt(plan_of(CAMERA + TREE + TREE))
    assert after["game-tree-pruning-1"] == before["game-tree-pruning-1"] != after["game-tree-pruning-2"]


def test_student_sitting_kind_and_seed_each_give_new_problems(plan_of):
    papers = [
        dealt(plan_of(TREE)),
        dealt(plan_of(TREE), "bob"),
        dealt(plan_of(TREE, "makeup")),
        dealt(plan_of('kind = "practice"\n' + TREE)),
        dealt(plan_of(TREE, top='title = "Exam"\nseed = "other"\n')),
    ]
    assert len(set(map(str, papers))) == len(papers)


def test_a_pool_varies_by_student_and_keeps_its_points(plan_of):
    plan = plan_of(
        '[[problems]]\nforms = ["game-tree/pruning", "pinhole/projection", "fairness/parity"]\npick = 2'
    )
    papers = [list(plan.questions_for(str(student))) for student in range(30)]
    assert len({frozenset(question.id for _, question in paper) for paper in papers}) == 3
    assert {len({question.id for _, question in paper}) for paper in papers} == {2}
    assert len({sum(group.points for group, _ in paper) for paper in papers}) == 1


def test_an_option_overrides_the_preset(plan_of):
    plan = plan_of(f'preset = "berkeley-cs188"\n{TREE}{TREE}options = {{ cutoff = "equal" }}')
    assert [group.questions[0].recipe.options.cutoff for group in plan.groups] == ["strict", "equal"]


def test_the_example_exam_has_the_lecture_s_shape_in_every_sitting():
    plans = [load_plan(examples() / "exam.toml", sitting) for sitting in ("main", "makeup")]
    for plan in plans:
        recipes = [question.recipe for group in plan.groups for question in group.questions]
        first, second, trees, games, learning, rest = Counter(group.section for group in plan.groups).values()
        assert (len({recipe.form.name for recipe in recipes}), first, second, rest) == (24, 4, 4, 2)
        assert trees in (4, 5) and games in (3, 4) and learning in (5, 6, 7)
        assert {(len(recipe.parts), len(recipe.choice_parts)) for recipe in recipes} == {(1, 1)}
        assert {group.points for group in plan.groups} == {1}
        assert all(recipe.form.name in plan.summary() for recipe in recipes)

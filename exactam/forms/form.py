"""What the author of a form writes: a function from an instance and its options to a ``Problem``."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar, get_type_hints

from exactam.errors import InputError
from exactam.forms.answers import Answer, Boxes
from exactam.forms.blocks import Content
from exactam.forms.rng import Rng
from exactam.forms.rules import Term
from exactam.problem.model import Text

Instance = TypeVar("Instance")
Rules = TypeVar("Rules")


class Mistake(NamedTuple):
    """A wrong method and the value that it gives here, or None if it gives none."""

    name: str
    feedback: Text  # says what went wrong without giving the key away
    value: Any


class Part:
    """One marked question. It must make sense with only the statement, since it may be asked alone.

    - ``answer`` may be a function, if it is costly and the part is off by default.
    - ``mistakes`` and ``blocks`` (what is filled in, shown in the entry format only) may be generators.
    - ``follows`` returns the follow-through rule: one ``Term``, or one for each of some boxes by name.
    - ``choice_prompt`` replaces the prompt in the choice format, where ``choice_box`` asks one box or a few,
      for a weight of 1.
    - ``choices`` is how many choices make sense. A ``OneOf`` with no more options than that offers them all.
    - ``shuffled`` reorders those for each student; other choices are always shuffled.
    - ``reveals`` names parts that cannot stand beside this one as choice parts. The earlier one is kept.
    - ``main`` marks the part that the others lead up to. It is kept instead, and asked if only one is.
    - ``counts_steps`` marks an answer that is itself an amount of work: ``check`` reports its spread.
    """

    def __init__(
        self,
        id: str,
        prompt: Text,
        answer: Answer | Callable[[], Answer],
        mistakes: Iterable[Mistake] = (),
        *,
        weight: int = 1,
        blocks: Content = (),
        follows: Callable[[], Term | Mapping[str, Term]] | None = None,
        choice_prompt: Text = "",
        choice_box: str | tuple[str, ...] | None = None,
        choices: int = 5,
        shuffled: bool = False,
        reveals: Iterable[str] = (),
        main: bool = False,
        default: bool = True,
        counts_steps: bool = False,
    ) -> None:
        self.id, self.prompt, self._answer, self._mistakes = id, prompt, answer, iter(mistakes)
        self.weight, self.blocks, self.follows = weight, blocks, follows
        self.choice_prompt, self.choice_box, self.choices = choice_prompt or prompt, choice_box, choices
        self.reveals, self.default, self.counts_steps = tuple(reveals), default, counts_steps
        self.shuffled, self.main = shuffled, main
        self._wrong: list[Mistake] = []

    @cached_property
    def answer(self) -> Answer:
        return self._answer if isinstance(self._answer, Answer) else self._answer()

    @property
    def choice_count(self) -> int:
        """How many choices the choice format offers."""
        return min(self.choices, len(self.as_choice.answer.closed() or range(self.choices)))

    def wrong(self) -> Iterator[Mistake]:
        """The mistakes that give a wrong answer here. Each is worked out once, when first wanted."""
        yield from self._wrong.copy()
        for mistake in self._mistakes:
            if mistake.value is not None:
                value = self.answer.normal(mistake.value)
                if not self.answer.accepts(value):
                    self._wrong.append(mistake._replace(value=value))
                    yield self._wrong[-1]

    @cached_property
    def as_choice(self) -> "Part":
        """The part as the choice format asks it."""
        answer, mistakes = self.answer, self.wrong()
        if self.choice_box is not None:
            assert isinstance(answer, Boxes), "choice_box needs an answer made of Boxes"
            members, asked = answer.members, self.choice_box
            pick: Callable[[Any], Any]
            if isinstance(asked, str):
                answer, pick = members[asked], itemgetter(list(members).index(asked))
            else:
                answer = Boxes({name: members[name] for name in asked})
                pick = itemgetter(*map(list(members).index, asked))
            mistakes = (mistake._replace(value=pick(mistake.value)) for mistake in mistakes)
        return Part(
            self.id,
            self.choice_prompt,
            answer,
            mistakes,
            weight=self.weight if self.choice_box is None else 1,
            choices=self.choices,
            shuffled=self.shuffled,
        )


class Problem(NamedTuple):
    statement: Content
    parts: list[Part]
    solution: Content
    workload: int  # steps counted from the solver's trace
    worthwhile: bool = True  # false if the instance misses the form's point; only sampling heeds it


class Form(NamedTuple):
    name: str
    title: str
    pose: Callable[[Any, Any], Problem]
    sample: Callable[[Rng, Any], Iterator[Any]]
    facts: Callable[[Any, Any], Mapping[str, Any]] | None
    instance_type: Any
    options_type: Any
    primary: bool
    variants: int | None
    workload: Callable[[Any, Any], int] | None = None

    @property
    def family(self) -> str:
        return self.name.partition("/")[0]

    @property
    def module(self) -> str:
        return self.pose.__module__

    @property
    def built_in(self) -> bool:
        return self.module.startswith("exactam.")

    def blame(self, error: Exception, where: str) -> Exception:
        """What to raise when the form's code has raised: a message, if it is an instructor's code."""
        if self.built_in or isinstance(error, InputError):
            return error
        from exactam.forms.failures import describe_failure

        return InputError(f"{self.name} failed on {where}: {describe_failure(error)}")

    @property
    def summary(self) -> str:
        return (self.pose.__doc__ or self.title).strip().splitlines()[0]


def form(
    name: str,
    title: str,
    *,
    sample: Callable[[Rng, Rules], Iterator[Instance]],
    facts: Callable[[Instance, Rules], Mapping[str, Any]] | None = None,
    primary: bool = False,
    variants: int | None = None,
    workload: Callable[[Instance, Rules], int] | None = None,
) -> Callable[[Callable[[Instance, Rules], Problem]], Form]:
    """Declare a form. The function's two annotations give the types of its instance and its options.

    ``sample`` first draws what twins must share, then yields independent instances that share it.
    ``facts`` is what ``solve --json`` reports. ``solve`` tries a family's ``primary`` form first.
    A form that is small by nature declares about how many distinct ``variants`` it has.
    ``workload`` is an optional quick way to the problem's workload, by which most misses are never posed.
    """

    def declare(pose: Callable[[Instance, Rules], Problem]) -> Form:
        instance_type, options_type, *_ = get_type_hints(pose).values()
        return Form(
            name, title, pose, sample, facts, instance_type, options_type, primary, variants, workload
        )

    return declare

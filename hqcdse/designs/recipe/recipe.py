"""One operation as a list of steps, and the rules that any lowering of it must keep."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from hqcdse.designs.recipe.steps import Compare, Decode, Purpose, Sample, Step, stored_names


class OrderError(Exception):
    """A lowering left a step out, or ran one before its inputs. This is a bug in the lowering."""


@dataclass(frozen=True, kw_only=True)
class Piece:
    """The first `size` bytes of a stored value."""

    name: str
    size: int


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """What one operation takes, does and returns.

    A field is a byte string of the KEM's interface, such as a key or one draw of randomness. It
    is given as the names of the values that are joined to make it.
    """

    operation: str
    input_fields: tuple[tuple[str, ...], ...]
    steps: tuple[Step, ...]  # in an order in which they can run
    output_fields: tuple[tuple[str, ...], ...]
    sizes: Mapping[str, int]  # in bytes, of every value but the sparse vectors and the verdicts
    kept: frozenset[str] = frozenset()  # the values that lie in a key slot

    @property
    def given(self) -> set[str]:
        """The values that exist before the first step."""
        names: set[str] = set()
        for field in self.input_fields:
            names.update(stored_names(field))
        computed = {name for step in self.steps for name in step.outputs}
        return names | (self.kept - computed)

    @property
    def samples(self) -> list[Sample]:
        """The steps that draw sparse vectors."""
        return [step for step in self.steps if isinstance(step, Sample)]

    def pieces(self, names: Iterable[str]) -> list[Piece]:
        """Return the stored bytes that make up a field, or the input of a hash."""
        pieces = []
        for name in names:
            for stored in stored_names([name]):
                pieces.append(Piece(name=stored, size=min(self.sizes[name], self.sizes[stored])))
        return pieces

    def steps_for(self, *purposes: Purpose) -> list[Step]:
        """Return the steps of each purpose in turn. A revision may have none for a purpose."""
        steps: list[Step] = []
        for purpose in purposes:
            steps.extend(step for step in self.steps if step.purpose is purpose)
        return steps

    def comparison_of(self, name: str) -> Compare | None:
        """Return the step that checks this recomputed value, if it is one."""
        for step in self.steps:
            if isinstance(step, Compare) and step.recomputed == name:
                return step
        return None

    def is_decoded(self, name: str) -> bool:
        """Tell whether this value is the input of the decoder."""
        return any(isinstance(step, Decode) and step.word == name for step in self.steps)

    def check_order(self, order: Sequence[Step]) -> None:
        """Raise OrderError unless `order` has every step, each after those that it reads from.

        A step may come twice: it can be cheaper to compute a value again than to keep it.
        """
        known = self.given
        for step in order:
            missing = [name for name in step.inputs if name not in known]
            if missing:
                raise OrderError(
                    f"{self.operation}: {step.purpose.name} runs before {missing[0]} exists"
                )
            known.update(step.outputs)
        for step in self.steps:
            if step not in order:
                raise OrderError(f"{self.operation}: a step of {step.purpose.name} is left out")

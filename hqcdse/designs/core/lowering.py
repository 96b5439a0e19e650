"""Turns each step of a recipe into the core's instructions. `programs` chooses the order."""

from collections import deque
from typing import assert_never

from hqcdse.designs.core.assembler import (
    Assembler,
    Destination,
    PackedValue,
    status_instruction,
)
from hqcdse.designs.core.instructions import Instruction, Resource, UnitState
from hqcdse.designs.core.memory_map import REJECTION_REGION
from hqcdse.designs.core.units import Units
from hqcdse.designs.recipe.kem import shake_xof
from hqcdse.designs.recipe.recipe import OrderError, Recipe
from hqcdse.designs.recipe.steps import (
    Choose,
    Compare,
    Decode,
    Digest,
    Expand,
    Multiply,
    Purpose,
    Sample,
    Step,
)


class Lowering:
    """One operation on its way to being a program. It starts by receiving the input packet.

    `run` lowers steps. The other public methods place a part of a step's work ahead of the step,
    so that it can overlap with something else.
    """

    def __init__(self, units: Units, recipe: Recipe) -> None:
        self.recipe = recipe
        self._units = units
        self._assembler = Assembler(units, recipe)
        self._order: list[Step] = []
        self._loaded: dict[int, str] = {}  # The dense operand in each multiplier, by its number.
        self._encoded: str | None = None  # The message in the encoder.
        self._borrowed: dict[str, str] = {}  # For each region that is lent out, the value in it.

        # Each value of the reply, and whether it is the last of its field.
        self._unsent: deque[tuple[PackedValue, bool]] = deque()
        for field in recipe.output_fields:
            values = self._assembler.packed(field)
            self._unsent.extend((value, value is values[-1]) for value in values)

        received: list[PackedValue] = []
        for field in recipe.input_fields:
            received += self._assembler.packed(field)
        for value in received:
            self._assembler.receive(value, ends_packet=value is received[-1])

    def run(self, *purposes: Purpose) -> None:
        """Lower the steps of each purpose in turn. A revision may have none for a purpose."""
        for step in self.recipe.steps_for(*purposes):
            self._lower(step)
            self._order.append(step)

    def expand_h(self, *, region: str) -> None:
        """Lower the expansion of h. Outside a key slot, it borrows a region that is free."""
        for step in self.recipe.steps:
            if isinstance(step, Expand):
                if step.result in self.recipe.kept:
                    region = step.result
                self._assembler.absorb(shake_xof(self._units.hqc, step.seed))
                self._assembler.squeeze(step.result, region=region)
                self._borrowed[region] = step.result
                self._order.append(step)

    def preload(self, purpose: Purpose) -> None:
        """Load the dense operand of a later product now."""
        for step in self.recipe.steps_for(purpose):
            if isinstance(step, Multiply):
                self._load(step)

    def start_encoding(self) -> None:
        """Start the encoder now, for the later product that adds its codeword."""
        for step in self.recipe.steps:
            if isinstance(step, Multiply):
                self._encode(step)

    def prepare_rejection(self) -> None:
        """Compute the rejection value, or write zeros if the revision has none."""
        self.run(Purpose.DERIVE_REJECTION)
        for step in self.recipe.steps:
            if isinstance(step, Choose) and step.rejection is None:
                self._assembler.clear(REJECTION_REGION)

    def send_next(self) -> None:
        """Send the next value of the reply."""
        value, ends_field = self._unsent.popleft()
        self._assembler.send(value, ends_field=ends_field)

    def finish(self) -> list[Instruction]:
        """Send the rest of the reply, check that no step was missed, and return the program."""
        while self._unsent:
            self.send_next()
        self.recipe.check_order(self._order)
        # A reply that has no field must wait for the packet and for the key all the same.
        awaited: list[Resource] = [UnitState.PACKET, *sorted(self.recipe.kept)]
        status = status_instruction(after=awaited if self.recipe.kept else ())
        return [*self._assembler.instructions, status]

    def _lower(self, step: Step) -> None:
        match step:
            case Digest():
                self._digest(step)
            case Expand():
                raise OrderError(f"{step.result} needs a region: lower it with expand_h")
            case Sample():
                self._assembler.sample(step)
            case Multiply():
                self._multiply(step)
            case Decode():
                self._assembler.store_decoded(step.result)
            case Compare():
                pass  # The value was compared as it was recomputed, and was never stored.
            case Choose():
                # The secret is the whole reply, and the choice is made as it is read out.
                self._unsent.popleft()
                self._assembler.send_by_verdict(step.secret, step.verdicts)
            case _:
                assert_never(step)

    def _digest(self, step: Digest) -> None:
        for name in step.inputs:
            self._require_intact(name)
        self._assembler.absorb(step.hash)
        for name in step.outputs:
            comparison = self.recipe.comparison_of(name)
            if comparison:
                self._assembler.compare_squeezed(comparison)
            else:
                self._assembler.squeeze(name, region=name)

    def _multiply(self, step: Multiply) -> None:
        self._load(step)
        self._encode(step)

        # An instruction names one region. It holds the result, or else the dense value to add.
        outcome: Resource
        comparison = self.recipe.comparison_of(step.result)
        decoded = self.recipe.is_decoded(step.result)
        if decoded and step.dense_addend:
            destination, region, outcome = Destination.DECODER, step.dense_addend, UnitState.DECODER
        elif decoded or step.dense_addend:
            raise NotImplementedError("the core adds a dense value to just the decoded products")
        elif comparison:
            # The sum with the received value is zero exactly if the two are equal.
            destination, region = Destination.COMPARISON, comparison.received
            outcome = comparison.verdict
        else:
            destination, region, outcome = Destination.MEMORY, step.result, step.result

        unit = self._multiplier_for(step)
        self._assembler.multiply(
            step, unit=unit, destination=destination, region=region, outcome=outcome
        )
        del self._loaded[unit]  # A multiplier needs a new operand for each product.
        if destination is Destination.MEMORY:
            self._borrowed.pop(region, None)

    def _multiplier_for(self, step: Multiply) -> int:
        """Return the number of a product's multiplier. Only the last one has the encoder."""
        if step.message:
            return self._units.multipliers - 1
        return 0

    def _load(self, step: Multiply) -> None:
        unit = self._multiplier_for(step)
        if self._loaded.get(unit) == step.dense:
            return
        if unit in self._loaded:
            raise OrderError(f"{step.dense} is loaded before {self._loaded[unit]} has been used")
        self._assembler.load(step.dense, region=self._region_of(step.dense), unit=unit)
        self._loaded[unit] = step.dense

    def _encode(self, step: Multiply) -> None:
        if step.message and step.message != self._encoded:
            self._assembler.encode(step.message)
            self._encoded = step.message

    def _region_of(self, name: str) -> str:
        for region, borrower in self._borrowed.items():
            if borrower == name:
                return region
        self._require_intact(name)
        return name

    def _require_intact(self, name: str) -> None:
        if name in self._borrowed:
            raise OrderError(f"{name} is read after {self._borrowed[name]} has overwritten it")

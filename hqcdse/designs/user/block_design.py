"""A user's design with `implements`, which our own block's bench drives and counts."""

from dataclasses import replace
from typing import ClassVar, Self

from hqcdse.base.bench import Bench, Case
from hqcdse.base.errors import InputError
from hqcdse.base.leakage_test import LeakageTest
from hqcdse.base.subject import Adapter, Subject
from hqcdse.designs.blocks.poly_mult.design import PolyMult
from hqcdse.designs.design import Figures, Timings
from hqcdse.designs.user.block import ADDEND_PORT, RAM_ADAPTER, OwnBlock
from hqcdse.designs.user.design import OwnDesign
from hqcdse.designs.user.kinds import BlockDesign, Kind
from hqcdse.vectors import suite
from hqcdse.vectors.vector_set import VectorSet


class OwnBlockDesign(OwnDesign):
    """A design that does the job of one of our blocks, and shares its tables and its fronts."""

    kind: ClassVar[Kind]

    @property
    def ours(self) -> BlockDesign:
        """Our block with the same task and ports."""
        addends = int(ADDEND_PORT in self.folder.port_names)
        return self.kind.our_point(self.model_dump() | {"addends": addends})

    @property
    def block(self) -> OwnBlock:
        """The hardware of this point."""
        return OwnBlock(
            kind=self.kind,
            folder=self.folder,
            values=self.model_dump(),
            scheme=self.scheme,
            ours=self.ours.block,
        )

    def resolved(self) -> Self:
        """Fill in the task as our block does, and check the ports."""
        point = self.model_copy(update=self.ours.model_dump(include=set(self.kind.task_fields)))
        if not self.folder.has_testbench:
            try:
                point.block.check_ports()
            except InputError as error:
                values = point.model_dump(exclude={"implements"}, exclude_none=True)
                where = " ".join(f"{name}={value}" for name, value in values.items())
                raise InputError(
                    f"{self.folder.path}: {error} ({where or self.kind.name})"
                ) from None
        return point

    def sources(self) -> dict[str, str]:
        """Return the user's sources alone, since only they are measured."""
        return self.block.own_sources()

    def wrapper(self) -> dict[str, str]:
        """Return the user's testbench, or else the shell and our block's own `sim_top`."""
        if self.folder.has_testbench:
            return super().wrapper()
        return self.block.shell_sources() | self.ours.wrapper()

    def cases(self) -> list[Case]:
        """Return our block's cases. A testbench brings its own."""
        return [] if self.folder.has_testbench else self.ours.cases()

    def leakage_tests(self) -> list[LeakageTest]:
        """Return our block's tests. A testbench has none."""
        return [] if self.folder.has_testbench else self.ours.leakage_tests()

    def bench(self) -> Bench:
        """Return the bench. Where right designs may differ, this one need not answer as ours."""
        return replace(super().bench(), compares_all=False)

    def figures(self, timings: Timings) -> Figures:
        """Count the cycles as our block does."""
        return self.ours.figures(timings)

    def as_subject(self) -> Subject:
        """Render the point, with its monitor and any adapter."""
        subject = replace(super().as_subject(), is_monitored=not self.folder.has_testbench)
        if not self.folder.has_ram_interface:
            return subject
        return replace(subject, adapter=Adapter(self.block.ram_adapter_sources(), RAM_ADAPTER))

    def _vectors(self) -> VectorSet:
        """Return the vectors for a testbench. Those of a multiplier have this point's size."""
        ours = self.ours
        if isinstance(ours, PolyMult) and self.folder.model == "multiplier":
            return suite.sized_vector_set(
                self.scheme, suite.DEFAULT_SEED, n=ours.n, weight=ours.weight
            )
        return super()._vectors()

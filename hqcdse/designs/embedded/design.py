"""HQC for microcontrollers, as a design."""

from dataclasses import dataclass
from typing import ClassVar, Literal, Self

from pydantic import Field

from hqcdse.base.arm_target import ArmTarget, FloatAbi
from hqcdse.base.bench import Case
from hqcdse.base.c_layout import indented
from hqcdse.base.operations import OPERATIONS
from hqcdse.base.parameter_sets import TRADED_FIGURES
from hqcdse.base.templates import render
from hqcdse.designs.blocks.sampler.unit import SamplerUnit, safe_acc_rej
from hqcdse.designs.design import Cpu, Figures, Level, SoftwareDesign, Timings, generated
from hqcdse.designs.embedded.cases import as_case, worth_emulating
from hqcdse.designs.embedded.constants import SymmetricConstants, symmetric_constants
from hqcdse.designs.embedded.figures import emulation_figures
from hqcdse.designs.embedded.programs import EmbeddedProgram
from hqcdse.designs.embedded.ring_plan import Multiplier, RingPlan
from hqcdse.designs.kernels import PLAIN_C, CodeKernels, Directives
from hqcdse.designs.parameter_set import CodeLength, Copies, KemDesign, KeyWeight, NoiseWeight
from hqcdse.designs.parameters import Switch, Value, revision_field
from hqcdse.designs.recipe.operations import kem_sampler, require_short_positions
from hqcdse.schemes.hqc.kem import Hqc
from hqcdse.schemes.hqc.params import Params
from hqcdse.vectors import suite
from hqcdse.vectors.exchange import round_trip, served

# The headers of `templates/kernels/` that the HLS designs use too.
_SHARED_KERNELS = ("basics", "reed_solomon", "reed_muller")


@dataclass(frozen=True, kw_only=True)
class TemplateValues:
    """The values that the templates of the C place, by these names."""

    title: str
    hqc: Params
    headers: list[str]
    programs: dict[str, EmbeddedProgram]
    sampler: SamplerUnit
    ring: RingPlan
    codec: CodeKernels
    constants: SymmetricConstants
    fixed_time: bool
    assembly: bool
    directives: Directives = PLAIN_C


class HqcEmbedded(KemDesign, SoftwareDesign):
    """The KEM in freestanding C99 with the NIST API, for ARM microcontrollers."""

    name = "hqc_embedded"
    task_parameters = ("level", "revision", "cpu")
    own_figures = ("instructions", "ram_bytes", "code_bytes", *TRADED_FIGURES)
    presets: ClassVar[dict[str, dict[str, Value]]] = {
        "low-ram": {"multiplier": "sparse", "fixed_time_sampling": "off", "unroll": 1},
        "constant-time": {"multiplier": "rotation", "fixed_time_sampling": "on", "unroll": 4},
    }

    level: Level = Field(1, description="security level")
    revision: str = revision_field()
    multiplier: Multiplier = Field(
        "sparse", description="method of multiplying; only `sparse` has secret addresses"
    )
    fixed_time_sampling: Switch = Field(
        "off", description="sample with no secret branch or address"
    )
    assembly: Switch = Field("on", description="use ARM assembly for the multiplier's loops")
    unroll: Literal[1, 2, 4, 8] = Field(
        2, description="blocks of four words in each trip of the multiplier's loops"
    )
    cpu: Cpu = Field("cortex-m4", description="processor to compile for and to emulate")
    compiler: Literal["clang", "gcc"] | None = Field(
        None, description="ziglang's clang, or arm-none-eabi-gcc; by default the first found"
    )
    float_abi: FloatAbi | None = Field(
        None, description="as in your firmware; by default soft, but hard for clang on cortex-a9"
    )
    n1: CodeLength = None
    copies: Copies = None
    w: KeyWeight = None
    wr: NoiseWeight = None

    def resolved(self) -> Self:
        require_short_positions(self.hqc)
        if self.multiplier == "karatsuba":  # which has no loops in assembly
            return self.with_whole_set().model_copy(update={"assembly": "off"})
        return self.with_whole_set()

    @property
    def top(self) -> str:
        return "crypto_kem"

    def sources(self) -> dict[str, str]:
        templates = {"api.h": "embedded/api.h"}
        for name in _SHARED_KERNELS:
            templates[f"{name}.h"] = f"kernels/{name}.h"
        for name in self._own_headers():
            templates[f"{name}.h"] = f"embedded/{name}.h"
        templates["hqc.c"] = "embedded/hqc.c"

        values = self._template_values()
        sources = {
            name: indented(generated(template, **vars(values)))
            for name, template in templates.items()
        }
        if values.assembly:
            sources["loops.S"] = generated("embedded/loops.S", ring=values.ring)
        return sources

    def wrapper(self) -> dict[str, str]:
        return {
            "driver.c": generated("embedded/driver.c"),
            "testbench.c": generated("embedded/testbench.c"),
        }

    def documents(self) -> dict[str, str]:
        compiled = [f"src/{name}" for name in self.sources() if not name.endswith(".h")]
        options = ArmTarget(cpu=self.cpu, float_abi=self.float_abi).gcc_options()
        return {
            "board/benchmark.c": self._board_benchmark(),
            "CMakeLists.txt": render("bundle/CMakeLists.txt", sources=compiled),
            "arm-none-eabi.cmake": render("bundle/arm-none-eabi.cmake", options=options),
            "Makefile": render("bundle/c.Makefile", sources=compiled),
        }

    def cases(self) -> list[Case]:
        return [as_case(exchange) for exchange in suite.exchanges(Hqc.of(self.hqc))]

    def emulated_cases(self) -> list[Case]:
        exchanges = worth_emulating(suite.exchanges(Hqc.of(self.hqc)))
        return [as_case(exchange) for exchange in exchanges]

    def figures(self, timings: Timings) -> Figures:
        return emulation_figures(timings, cpu=self.cpu, compiler=self.compiler)

    def _own_headers(self) -> list[str]:
        """Return the headers of `templates/embedded/`, in the order in which they are included."""
        headers = ["bytes", "sponge"]
        if self.hqc.revision.xof == "aes":
            headers += ["aes", "sha512"]
        return [*headers, "xof", "sampling", "ring"]

    def _template_values(self) -> TemplateValues:
        hqc = self.hqc
        sampler = kem_sampler(hqc, OPERATIONS, safe_acc_rej(hqc))
        ring = RingPlan(n=hqc.n, multiplier=self.multiplier, unroll=self.unroll)
        return TemplateValues(
            title=Hqc.of(hqc).title,
            hqc=hqc,
            headers=self._own_headers(),
            programs={name: EmbeddedProgram(sampler, ring, name) for name in OPERATIONS},
            sampler=sampler,
            ring=ring,
            codec=CodeKernels(code=hqc.code, rm_unroll=1),
            constants=symmetric_constants(),
            fixed_time=self.fixed_time_sampling == "on",
            assembly=self.assembly == "on",
        )

    def _board_benchmark(self) -> str:
        """Return the harness for a real board, with the model's answer for its first run."""
        counting_bytes = served(bytes(range(256)))
        _, encapsulation, _ = round_trip(Hqc.of(self.hqc), counting_bytes)
        settings = [f"{name}={value}" for name, value in self.model_dump().items() if value]
        return generated(
            "embedded/benchmark.c",
            settings=" ".join(settings),
            shared_secret=encapsulation.outputs["ss"],
            ciphertext_sum=sum(encapsulation.outputs["ct"]),
        )

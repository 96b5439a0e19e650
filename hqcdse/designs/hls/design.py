"""HQC in synthesisable C++, as a design."""

from typing import ClassVar, Literal, Self

from pydantic import Field

from hqcdse.base.bench import Case
from hqcdse.base.parameter_sets import TRADED_FIGURES
from hqcdse.designs.blocks.sampler.unit import (
    NEGLIGIBLE,
    SamplerJob,
    SamplerUnit,
    outrun_figures,
    safe_acc_rej,
)
from hqcdse.designs.core.cases import exchanges_for, outruns
from hqcdse.designs.design import Figures, IllegalError, Level, Timings
from hqcdse.designs.hls import common
from hqcdse.designs.hls.function_top import FunctionTop
from hqcdse.designs.hls.functions import Function, function_top
from hqcdse.designs.hls.kem_top import KemTop, cycle_bound
from hqcdse.designs.hls.ports import Top
from hqcdse.designs.hls.programs import SPONGES, HqcHlsProgram
from hqcdse.designs.kernels import CodeKernels, Directives, KeccakKernel
from hqcdse.designs.parameter_set import CodeLength, Copies, KemDesign, KeyWeight, NoiseWeight
from hqcdse.designs.parameters import Value, revision_field
from hqcdse.designs.recipe.operations import (
    Operations,
    kem_sampler,
    operations_of,
    outrun_probability,
    require_keccak_only,
    require_short_positions,
    sampler_jobs,
)
from hqcdse.schemes.hqc.kem import Hqc

_KERNELS = ("basics", "keccak", "vectors", "ring", "sampling", "reed_solomon", "reed_muller")


class HqcHls(KemDesign, common.KernelDesign):
    """The KEM, or one function of it, in C++ for Vitis HLS, Vivado HLS and Bambu."""

    name = "hqc_hls"
    own_figures = ("cycles_bound", "outrun_log2", *TRADED_FIGURES)
    task_parameters = ("level", "revision", "operations", "function")
    presets: ClassVar[dict[str, dict[str, Value]]] = {
        "perf": {
            "word_bits": 32,
            "mult_bits": 64,
            "mult_unroll": 4,
            "mult_ii": 4,
            "keccak_unroll": 25,
            "rm_unroll": 8,
            "pipeline": "on",
            "partition": "on",
        },
        "compact": {
            "word_bits": 8,
            "mult_bits": 8,
            "mult_unroll": 1,
            "keccak_unroll": 1,
            "rm_unroll": 1,
            "pipeline": "off",
            "partition": "off",
        },
    }

    level: Level = Field(1, description="security level")
    revision: str = revision_field()
    operations: Operations | None = Field(
        None,
        description="one operation, or all three; joint unless `function` is given",
    )
    function: Function | None = Field(
        None, description="a single function to build instead of the KEM"
    )
    word_bits: common.WordBits = Field(32, description="width of a vector's words")
    mult_bits: common.WordBits = Field(64, description="width of the multiplier's words")
    mult_unroll: Literal[1, 2, 4, 8, 16] = Field(4, description="multiplier words per loop trip")
    keccak_unroll: common.KeccakUnroll = 25
    rm_unroll: Literal[1, 2, 4, 8, 16] = Field(8, description="Reed-Muller values per loop trip")
    pipeline: common.Pipeline = "on"
    ii: common.Interval = None
    mult_ii: int | None = Field(
        None, ge=1, le=64, description="the multiplier's initiation interval; by default `ii`"
    )
    partition: common.Partition = "on"
    memory: common.Storage = "auto"
    keccak: Literal["shared", "duplicated"] = Field(
        "shared", description="one permutation, or one each for hashing, h and sampling"
    )
    acc_rej: int | None = Field(
        None,
        ge=0,
        le=1000,
        description="candidates that a vector may drop; by default a safe number",
    )
    dialect: common.Dialect = None
    n1: CodeLength = None
    copies: Copies = None
    w: KeyWeight = None
    wr: NoiseWeight = None

    def resolved(self) -> Self:
        require_keccak_only(self.hqc)
        require_short_positions(self.hqc)
        if self.function and self.operations:
            raise IllegalError("give operations or function, not both")

        defaults: dict[str, Value] = {}
        if not self.function and not self.operations:
            defaults["operations"] = "joint"
        if self.pipeline == "on":
            defaults["mult_ii"] = self.mult_ii or self.ii
        else:
            defaults["ii"] = None
            defaults["mult_ii"] = None
        if self.acc_rej is None:
            defaults["acc_rej"] = safe_acc_rej(self.hqc)
        point = self.with_whole_set().model_copy(update=defaults)

        samples_by_rejection = "fnb" in point._sampler.methods
        if not samples_by_rejection:
            return point.model_copy(update={"acc_rej": None})
        return point

    @property
    def top(self) -> str:
        return self._top().name

    @property
    def commands(self) -> dict[str, int]:
        return self._top().command_numbers

    def sources(self) -> dict[str, str]:
        hqc = self.hqc
        if self.function:
            main_template = "hls/function.cpp"
            table = None
        else:
            main_template = "hls/kem.cpp"
            table = self._kem_top().table
        sources = common.HlsSources(
            design=self,
            top=self._top(),
            title=Hqc.of(hqc).title,
            vector_bits=hqc.n,
            constants={"MESSAGE_BYTES": hqc.k, "RS_BYTES": hqc.n1},
            directives=self._directives(),
            keccak=KeccakKernel(unroll=self.keccak_unroll, sponges=self._sponges()),
            kernels=_KERNELS,
            main_template=main_template,
            table=table,
        )
        codec = CodeKernels(code=hqc.code, rm_unroll=self.rm_unroll)
        return sources.render(hqc=hqc, sampler=self._sampler, codec=codec)

    def wrapper(self) -> dict[str, str]:
        return common.hls_testbench(self, self._top())

    def cases(self) -> list[Case]:
        if self.function:
            return self._function_top(self.function).cases
        exchanges = exchanges_for(self.hqc, self._operations, self.acc_rej)
        return self._kem_top().cases(
            exchanges, outruns=lambda exchange: outruns(exchange, self.acc_rej)
        )

    def figures(self, timings: Timings) -> Figures:
        if self.function:
            (only_command,) = self.commands
            return {"cycles_bound": cycle_bound(timings, only_command)}
        probability = outrun_probability(self._sampler, self._operations)
        time_varies = not self.equal_times(timings) or probability >= NEGLIGIBLE
        bounds = self._kem_top().figures(timings, time_varies=time_varies)
        return bounds | outrun_figures(probability)

    @property
    def _operations(self) -> tuple[str, ...]:
        return operations_of(self.operations or "joint")

    @property
    def _sampler(self) -> SamplerUnit:
        if self.operations:
            return kem_sampler(self.hqc, self._operations, self.acc_rej)
        # A single function samples one vector, by the rule and of the weight of the noise.
        noise = sampler_jobs(self.hqc, "encaps")[0]
        one_vector = SamplerJob(rule=noise.rule, weight=noise.weight, vectors=1)
        return SamplerUnit(hqc=self.hqc, jobs=(one_vector,), acc_rej=self.acc_rej or 0)

    def _directives(self) -> Directives:
        return Directives(
            dialect=self.written_dialect(),
            pipelined=self.pipeline == "on",
            ii=self.ii,
            partitioned=self.partition == "on",
            memory=self.memory,
        )

    def _sponges(self) -> tuple[str, ...]:
        if self.keccak == "duplicated" and not self.function:
            return SPONGES
        return common.SHARED_SPONGE

    def _top(self) -> Top:
        if self.function:
            return self._function_top(self.function).top
        return self._kem_top().top

    def _kem_top(self) -> KemTop:
        programs = {name: HqcHlsProgram(self._sampler, name) for name in self._operations}
        return KemTop(Hqc.of(self.hqc), programs)

    def _function_top(self, function: Function) -> FunctionTop:
        return function_top(function, self._sampler, self.word_bits)

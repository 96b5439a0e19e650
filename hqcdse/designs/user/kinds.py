"""What a user's block shares with ours of the same kind, and what hqcdse tells it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from hqcdse.base.subject import Value
from hqcdse.designs.blocks.codec import Codec
from hqcdse.designs.blocks.contract import BlockKind
from hqcdse.designs.blocks.decoder.design import Decoder
from hqcdse.designs.blocks.encoder.design import Encoder
from hqcdse.designs.blocks.poly_mult.design import Multiplier, PolyMult
from hqcdse.designs.blocks.sampler.design import Sampler
from hqcdse.designs.blocks.sampler.unit import SamplerUnit
from hqcdse.designs.blocks.shake.design import Shake
from hqcdse.schemes.hqc.revisions import SamplingRule

BlockDesign = PolyMult | Shake | Sampler | Encoder | Decoder

_JOB_WEIGHT_BITS = 16
_JOB_FIELD_BITS = 2


@dataclass(frozen=True, kw_only=True, eq=False)
class Kind:
    """One of the five jobs that a user's block can do."""

    name: BlockKind
    ours: type[BlockDesign]
    # The parameters of our design that say what is computed. A user's block has them too.
    task_fields: tuple[str, ...]
    # Those that shape the ports, with their values for a block that does not declare them.
    interface: Mapping[str, Value] = field(default_factory=dict)
    # From our block of the same size to the values of the Verilog parameters that hqcdse sets.
    facts: Callable[[Any], dict[str, int]]
    units_field: str  # The block's name among a core's `Units`.
    core_fields: tuple[str, ...]  # The core's parameters that only our block has a use for.

    def our_point(self, values: Mapping[str, Value]) -> BlockDesign:
        """Return our block that has the task and the ports of a user's block with these values."""
        shared = {
            name: values[name] for name in (*self.task_fields, *self.interface) if name in values
        }
        return self.ours.point({**self.interface, **shared})


def _multiplier_facts(block: Multiplier) -> dict[str, int]:
    return {
        "n": block.n,
        "weight": block.weight,
        "bus_width": block.width,
        "grain": block.grain,
        "lanes": block.lanes,
    }


def _sampler_facts(block: SamplerUnit) -> dict[str, int]:
    def packed(values: list[int], bits: int) -> int:
        return sum(value << (bits * number) for number, value in enumerate(values))

    rules = [list(SamplingRule).index(job.rule) for job in block.jobs]
    return {
        "n": block.n,
        "weight": block.weight,
        "acc_rej": block.acc_rej,
        "aligned": int(block.aligned),
        "job_rules": packed(rules, _JOB_FIELD_BITS),
        "job_weights": packed([job.weight for job in block.jobs], _JOB_WEIGHT_BITS),
        "job_vectors": packed([job.vectors for job in block.jobs], _JOB_FIELD_BITS),
    }


def _code_facts(block: Codec) -> dict[str, int]:
    outer = block.code.outer
    return {
        "k": block.k,
        "n1": block.hqc.n1,
        "copies": block.hqc.copies,
        "field_modulus": outer.field.modulus,
        "field_generator": outer.field.alpha(1),
        "index_mask": block.index_mask,
        "rs_generator": int.from_bytes(bytes(outer.generator[:-1]), "little"),
    }


_ALL = (
    Kind(
        name=BlockKind.POLY_MULT,
        ours=PolyMult,
        task_fields=("level", "n", "weight"),
        interface={"bus_width": 64, "lanes": 1, "memory": "block", "addends": 0},
        facts=_multiplier_facts,
        units_field="multiplier",
        core_fields=("bus_width", "lanes", "memory"),
    ),
    Kind(
        name=BlockKind.SHAKE,
        ours=Shake,
        task_fields=(),
        facts=lambda _block: {},
        units_field="shake",
        core_fields=("parallel_slices", "unroll"),
    ),
    Kind(
        name=BlockKind.SAMPLER,
        ours=Sampler,
        task_fields=("level", "revision", "method", "weight", "acc_rej"),
        facts=_sampler_facts,
        units_field="sampler",
        core_fields=("set_folding",),
    ),
    Kind(
        name=BlockKind.ENCODER,
        ours=Encoder,
        task_fields=("level", "revision"),
        facts=_code_facts,
        units_field="encoder",
        core_fields=("encoder_lanes",),
    ),
    Kind(
        name=BlockKind.DECODER,
        ours=Decoder,
        task_fields=("level", "revision"),
        facts=_code_facts,
        units_field="decoder",
        core_fields=("rm_lanes", "rs_lanes"),
    ),
)
KINDS = {str(kind.name): kind for kind in _ALL}

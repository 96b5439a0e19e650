"""The blocks that a core is built from, and the stages that the core adds round them."""

from dataclasses import dataclass
from functools import cached_property

from hqcdse.designs.blocks.block import Block, ceil_div
from hqcdse.designs.blocks.contract import WORD_BITS
from hqcdse.designs.blocks.decoder.timing import DecoderTiming
from hqcdse.designs.blocks.encoder.timing import EncoderTiming
from hqcdse.designs.blocks.poly_mult.timing import MultiplierTiming
from hqcdse.designs.blocks.sampler.timing import SamplerTiming
from hqcdse.designs.blocks.sampler.unit import SamplerJob
from hqcdse.designs.blocks.shake.timing import ShakeTiming
from hqcdse.schemes.hqc.params import Params

# The register stages of the core's own modules. Their headers show them cycle by cycle.
COMMAND_CYCLES = 2  # hqc_dispatcher takes the command word, and decodes it.
CALL_CYCLES = 1  # It then gives a routine's address to hqc_sequencer.
FETCH_STAGES = 1  # hqc_sequencer registers an instruction before it issues it.
RELOCATION_STAGES = 1  # With several key slots, it then adds the slot's offset to the addresses.
CURSOR_STAGES = 1  # hqc_cursor registers the instruction, so an engine works from the next cycle.
READ_STAGES = 3  # hqc_reader registers an address, reads the RAM, and registers the word.
READ_STAGES_AFTER_BUSY = 2  # It can begin its next instruction while a word is in the last two.
QUEUE_STAGES = 2  # hqc_beats picks a beat from a wide word, and writes it to its queue.
SUM_STAGES = 1  # hqc_product_unit registers each beat's sum.

_WIDEST_UNQUEUED_PRODUCT = 2 * WORD_BITS
_QUEUED_BEATS = 14


@dataclass(frozen=True, kw_only=True)
class Units:
    """The blocks of one core. It knows each only by its contract, its sources and its timing."""

    hqc: Params
    multiplier: Block[MultiplierTiming]
    multipliers: int  # This many copies of the multiplier are built.
    shake: Block[ShakeTiming]
    sampler: Block[SamplerTiming]
    sampler_jobs: tuple[SamplerJob, ...]  # A job's index is its value on the sampler's `job_i`.
    encoder: Block[EncoderTiming]
    decoder: Block[DecoderTiming]
    multiplier_is_ours: bool = True  # Ours reads a position in each cycle in which it works.

    @cached_property
    def multiplier_timing(self) -> MultiplierTiming:
        """The multiplier's cycle counts."""
        return self.multiplier.timing()

    @cached_property
    def shake_timing(self) -> ShakeTiming:
        """The sponge's cycle counts."""
        return self.shake.timing()

    @cached_property
    def sampler_timing(self) -> SamplerTiming:
        """The sampler's cycle counts."""
        return self.sampler.timing()

    @cached_property
    def decoder_timing(self) -> DecoderTiming:
        """The decoder's cycle counts."""
        return self.decoder.timing()

    @cached_property
    def product_width(self) -> int:
        """The bits in one word of the multiplier's product."""
        return self.multiplier.contract.port("product_data_o").width

    @property
    def last_word_beats(self) -> int:
        """The beats of 64 bits that hold the bits of a product's last word."""
        last_word_bits = (self.hqc.n - 1) % self.product_width + 1
        return ceil_div(last_word_bits, WORD_BITS)

    @property
    def queued_beats(self) -> int:
        """The beats of a product that can wait in a queue. A narrow product has no queue."""
        return _QUEUED_BEATS if self.product_width > _WIDEST_UNQUEUED_PRODUCT else 0

    @property
    def beat_cycles(self) -> int:
        """The cycles in which the product unit adds one beat to the other terms."""
        return 1 if self.queued_beats else 2

    @property
    def greatest_weight(self) -> int:
        """The greatest weight of any vector that the core samples."""
        return max(job.weight for job in self.sampler_jobs)

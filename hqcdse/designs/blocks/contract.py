"""A block's interface as data: its ports, its handshakes and the rules for using it.

A contract is complete enough to generate a module header or a protocol checker from. Every block
has one clock, `clk_i`, and a synchronous, active-low reset, `rst_ni`. No rule applies in reset.
"""

from dataclasses import dataclass
from enum import StrEnum

WORD_BITS = 64  # The width of the streams between blocks.
WORD_BYTES = WORD_BITS // 8
WIDE_CONTROL_FLIP_FLOPS = 1000  # A signal that controls more than this is subject to a clock rule.
BYTE_ORDER = "The next bytes, first byte lowest."  # The meaning of every stream's data port.


class BlockKind(StrEnum):
    """The job that a block does in a core. The value is the name of its design."""

    POLY_MULT = "poly_mult"
    SHAKE = "shake"
    SAMPLER = "sampler"
    ENCODER = "encoder"
    DECODER = "decoder"


class Direction(StrEnum):
    """The direction of a port as the block sees it. The value is the Verilog keyword."""

    INPUT = "input"
    OUTPUT = "output"


class Party(StrEnum):
    """Who must keep a rule. A proof asserts the block's rules and assumes the environment's."""

    BLOCK = "block"
    ENVIRONMENT = "environment"


@dataclass(frozen=True, kw_only=True)
class Port:
    """One port of a block's top module."""

    name: str
    direction: Direction
    width: int
    meaning: str


def input_port(name: str, meaning: str, *, width: int = 1) -> Port:
    """Describe a port that the environment drives."""
    return Port(name=name, direction=Direction.INPUT, width=width, meaning=meaning)


def output_port(name: str, meaning: str, *, width: int = 1) -> Port:
    """Describe a port that the block drives."""
    return Port(name=name, direction=Direction.OUTPUT, width=width, meaning=meaning)


CLOCK = input_port("clk_i", "The clock. Everything happens on its rising edge.")
RESET = input_port("rst_ni", "The synchronous reset, active low.")


@dataclass(frozen=True, kw_only=True)
class Channel:
    """A valid/ready handshake. A word moves in each cycle in which both signals are high.

    The sender never waits for ready before it raises valid. The receiver may wait for valid.
    """

    name: str
    sender: Party
    meaning: str
    payload: tuple[Port, ...]
    # If this is set, valid and the payload stay unchanged until ready. If it is not, the sender
    # may withdraw or change a word, and the receiver may use it only in the cycle when it moves.
    holds_until_ready: bool
    # In a cycle when this port is high, a word that is held may be dropped.
    cancelled_by: str | None = None
    # The payload port that marks the last word of a packet, if there is one.
    last: str | None = None
    # The words in a packet, or None if the number varies.
    words: int | None = None

    @property
    def valid(self) -> Port:
        """The port with which the sender offers a word."""
        if self.sender is Party.BLOCK:
            return output_port(f"{self.name}_valid_o", "The block offers a word.")
        return input_port(f"{self.name}_valid_i", "The environment offers a word.")

    @property
    def ready(self) -> Port:
        """The port with which the receiver accepts a word."""
        if self.sender is Party.BLOCK:
            return input_port(f"{self.name}_ready_i", "The environment accepts a word.")
        return output_port(f"{self.name}_ready_o", "The block accepts a word.")

    @property
    def ports(self) -> tuple[Port, ...]:
        """All the ports of the channel."""
        return (self.valid, self.ready, *self.payload)


def bytes_in(name: str, meaning: str, *, words: int) -> Channel:
    """Describe a channel that takes packets of one fixed length, so no port marks their end."""
    return Channel(
        name=name,
        sender=Party.ENVIRONMENT,
        meaning=meaning,
        payload=(input_port(f"{name}_data_i", BYTE_ORDER, width=WORD_BITS),),
        holds_until_ready=False,
        words=words,
    )


def bytes_out(name: str, meaning: str, *, words: int) -> Channel:
    """Describe a channel that gives packets of one fixed length, and marks their last words."""
    last = output_port(f"{name}_last_o", "This is the last word.")
    return Channel(
        name=name,
        sender=Party.BLOCK,
        meaning=meaning,
        payload=(last, output_port(f"{name}_data_o", BYTE_ORDER, width=WORD_BITS)),
        holds_until_ready=True,
        last=last.name,
        words=words,
    )


@dataclass(frozen=True, kw_only=True)
class Strobe:
    """An event with no back-pressure: the payload counts in each cycle when `enable` is high."""

    name: str
    enable: Port
    payload: tuple[Port, ...]

    @property
    def ports(self) -> tuple[Port, ...]:
        """All the ports of the strobe."""
        return (self.enable, *self.payload)


@dataclass(frozen=True, kw_only=True)
class MemoryRead:
    """The read port of a RAM outside the block.

    The data is due one cycle after `enable`, and stays unchanged until one cycle after the next.
    """

    name: str
    enable: Port
    address: Port
    data: tuple[Port, ...]

    @property
    def ports(self) -> tuple[Port, ...]:
        """All the ports that go to the RAM."""
        return (self.enable, self.address, *self.data)


@dataclass(frozen=True, kw_only=True)
class Rule:
    """A rule that goes beyond the handshakes."""

    name: str  # An identifier, which can label an assertion.
    party: Party
    meaning: str
    # A SystemVerilog expression over the ports that is true in every cycle. It is None for a rule
    # about a sequence of cycles or about the values computed, which only `meaning` states.
    invariant: str | None = None


CONSTANT_TIME = Rule(
    name="time_depends_on_secrets",
    party=Party.BLOCK,
    meaning="The timing of the handshakes does not depend on the data.",
)


# Every block keeps these, so that no long path arises where blocks are joined into a core.
CLOCK_RULES = (
    Rule(
        name="output_follows_input",
        party=Party.BLOCK,
        meaning="No output depends on an input within the cycle. So a stall does not pass through "
        "a block, which absorbs it with a buffer or with credits.",
    ),
    Rule(
        name="ram_feeds_logic",
        party=Party.BLOCK,
        meaning="What a block RAM or a memory read gives goes straight into a register.",
    ),
    Rule(
        name="wide_control_from_logic",
        party=Party.BLOCK,
        meaning=f"An enable or a reset of over {WIDE_CONTROL_FLIP_FLOPS:,} flip-flops comes "
        "straight from a register.",
    ),
)


@dataclass(frozen=True, kw_only=True)
class Contract:
    """Everything that a core may assume about a block's interface, and must provide to it."""

    kind: BlockKind
    module: str
    channels: tuple[Channel, ...]
    strobes: tuple[Strobe, ...] = ()
    memory_reads: tuple[MemoryRead, ...] = ()
    status: tuple[Port, ...] = ()  # These outputs need no handshake.
    rules: tuple[Rule, ...] = ()  # The block's own, besides CLOCK_RULES.

    @property
    def ports(self) -> tuple[Port, ...]:
        """Every port of the top module."""
        ports = [CLOCK, RESET]
        for channel in self.channels:
            ports += channel.ports
        for strobe in self.strobes:
            ports += strobe.ports
        for memory_read in self.memory_reads:
            ports += memory_read.ports
        return (*ports, *self.status)

    def port(self, name: str) -> Port:
        """Return the port of this name, or raise KeyError."""
        return {port.name: port for port in self.ports}[name]

    def channel(self, name: str) -> Channel:
        """Return the channel of this name, or raise KeyError."""
        return {channel.name: channel for channel in self.channels}[name]

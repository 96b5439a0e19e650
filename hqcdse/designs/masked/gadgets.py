"""The small circuits that all masked blocks are made of, and the randomness that each takes."""

from hqcdse.designs.design import rtl

# Trivium mixes for 18 cycles. A multiplier's first offset then needs 48 fresh bits.
WARM_UP_CYCLES = 68

# The gadgets that each one instantiates.
_PARTS: dict[str, tuple[str, ...]] = {
    "arithmetic_shares": (),
    "delay": (),
    "masked_adder": ("delay", "masked_and"),
    "masked_and": (),
    "masked_chi": (),
    "masked_is_zero": ("delay", "masked_and"),
    "masked_multiply": (),
    "masked_scale": (),
    "randomness": ("trivium",),
    "trivium": (),
    "unmask": (),
}


def gadget_sources(*names: str) -> dict[str, str]:
    """Return the files of some gadgets, each after those of its parts."""
    sources: dict[str, str] = {}
    for name in names:
        sources |= gadget_sources(*_PARTS[name])
        sources[f"hqc_{name}.sv"] = rtl(f"masked/gadgets/{name}", warm_up_cycles=WARM_UP_CYCLES)
    return sources


def and_random_bits(width: int) -> int:
    """Return the fresh bits a cycle that an AND, or a product in a field, takes."""
    return 2 * width


def chain_random_bits(width: int) -> int:
    """Return those of an adder or a test for zero, which have an AND for each bit but one."""
    return and_random_bits(width - 1)


def scale_random_bits(width: int) -> int:
    """Return those of a word times a bit."""
    return width + 1

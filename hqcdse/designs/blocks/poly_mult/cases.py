"""Operands for the multiplier, and the products that the model gives for them."""

from random import Random

from hqcdse.base.bench import Case, under_pressure, words
from hqcdse.base.leakage_test import LeakageTest
from hqcdse.designs.blocks.block import TIMED_GROUP
from hqcdse.designs.blocks.poly_mult.dimensions import Dimensions
from hqcdse.designs.secret_inputs import input_test
from hqcdse.schemes.ring import Ring, Support, from_support, to_bytes

ADDEND_SHIFT = 32  # The wrapper takes the addend from the upper half of each header word.


def multiplier_cases(size: Dimensions) -> list[Case]:
    """Return cases at the full weight, at the lowest weights, and with stalls."""
    random = Random(0)
    n, weight = size.n, size.weight

    def noise() -> int:
        return random.getrandbits(n)

    def support(*wanted: int) -> Support:
        """Return the wanted positions modulo n, filled up to the weight with random ones."""
        spare = random.sample(range(n), weight)
        positions = [position % n for position in wanted] + spare
        return list(dict.fromkeys(positions))[:weight]

    def timed(name: str, dense: int, sparse: Support, *, add: bool = True) -> Case:
        return _case(size, name=name, dense=dense, sparse=sparse, group=TIMED_GROUP, add=add)

    edges: list[int] = []
    for boundary in (0, size.grain, size.width, -size.width):
        edges += [boundary, boundary - 1, boundary + 1]
    padding = (1 << 8 * Ring(n).bytes) - (1 << n)

    without_addend = timed("random", noise(), support(), add=False)
    with_addend = timed("random again", noise(), support())
    on_boundaries = timed("word boundaries", noise(), support(*edges))
    full_weight = [
        without_addend,
        with_addend,
        on_boundaries,
        timed("lowest positions", noise(), support(*range(weight))),
        timed("highest positions", noise(), support(*range(-weight, 0))),
        timed("all ones", (1 << n) - 1, support()),
        timed("zero", 0, support()),
        timed("first and last bit", 1 | 1 << (n - 1), support(0, -1)),
        timed("padding bits", noise() | padding, support(-1, 0, -2, 1, -7)),
    ]

    # These leave each possible number of lanes idle in the last row of positions.
    lighter = []
    for count in range(1, min(weight, size.lanes + 2)):
        dense = noise()
        sparse = support(-1)[:count]
        lighter.append(_case(size, name=f"weight {count}", dense=dense, sparse=sparse))

    stalled = under_pressure([without_addend, on_boundaries, *lighter[:1]])
    return full_weight + lighter + stalled


def multiplier_leakage_test(size: Dimensions) -> LeakageTest:
    """Return the test of the sparse operands. The dense one is public, and stays the same."""
    random = Random(0)
    dense = random.getrandbits(size.n)

    def random_case() -> Case:
        sparse = random.sample(range(size.n), size.weight)
        return _case(size, name="random", dense=dense, sparse=sparse)

    return input_test("one dense operand, times one sparse one against random ones", random_case)


def _case(
    size: Dimensions,
    *,
    name: str,
    dense: int,
    sparse: Support,
    group: str | None = None,
    add: bool = True,
) -> Case:
    """Make one case. With `add`, a multiplier that can add a sparse vector is asked to."""
    ring = Ring(size.n)
    product = ring.multiply(dense, sparse)
    header = [len(sparse), *sparse]
    if size.addends and add:
        addend = [size.n - 1 - position for position in sparse]
        product ^= from_support(addend)
        add_flag = 1
        for index, value in enumerate([add_flag, *addend]):
            header[index] |= value << ADDEND_SHIFT
    product_bytes = size.words * size.width // 8
    return Case(
        name=name,
        request=[*header, *words(to_bytes(dense, ring.bytes), size.grain)],
        reply=words(to_bytes(product, product_bytes), size.beat),
        group=group,
    )

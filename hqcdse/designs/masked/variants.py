"""The masked variant of each design that has one, by the design's name."""

from hqcdse.designs.design import Design
from hqcdse.designs.masked.core.design import MaskedKem
from hqcdse.designs.masked.decoder import MaskedDecoder
from hqcdse.designs.masked.encoder import MaskedEncoder
from hqcdse.designs.masked.poly_mult import MaskedPolyMult
from hqcdse.designs.masked.sampler import MaskedSampler
from hqcdse.designs.masked.shake import MaskedShake

_ALL: tuple[type[Design], ...] = (
    MaskedPolyMult,
    MaskedShake,
    MaskedSampler,
    MaskedEncoder,
    MaskedDecoder,
    MaskedKem,
)
MASKED_VARIANTS = {design.name: design for design in _ALL}

"""Random streams that are crafted to hit what a seed almost never does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from hqcdse.designs.blocks.block import ceil_div, round_up
from hqcdse.designs.blocks.sampler.unit import CANDIDATE_BYTES, SamplerJob, SamplerUnit
from hqcdse.schemes.hqc import sampling

_FNB_BYTES = CANDIDATE_BYTES["fnb"]
_FNB_GREATEST = sampling.CANDIDATE_RANGE - 1
_CWW_BYTES = CANDIDATE_BYTES["cww"]
_CWW_RANGE = 2 ** (8 * _CWW_BYTES)
_CWW_GREATEST = _CWW_RANGE - 1
_CROWDED_SPAN = 6  # Positions that lie this close to their index often collide.
_NEAR = 6  # A set's pipeline holds fewer candidates than this, and compares those separately.


def crafted_streams(
    unit: SamplerUnit, job: SamplerJob, random: Random
) -> Iterator[tuple[str, bytes]]:
    """Yield the name and the first bytes of each crafted stream for a job."""
    if job.method == "fnb":
        return _FnbStreams(unit, job, random).streams()
    return _CwwStreams(unit, job, random).streams()


def stream_without_drops(unit: SamplerUnit, job: SamplerJob, random: Random) -> bytes:
    """Return the first bytes of a random stream in which `fnb` keeps every candidate."""
    return _FnbStreams(unit, job, random).dropping([0] * job.vectors)


@dataclass(frozen=True)
class _Streams:
    unit: SamplerUnit
    job: SamplerJob
    random: Random

    def _aligned(self, data: bytes, *, length: int) -> bytes:
        """Fill up at random to where the next read starts, after one of `length` bytes."""
        aligned_length = round_up(length, self.unit.hqc.revision.xof_alignment)
        return data + self.random.randbytes(aligned_length - len(data))


class _FnbStreams(_Streams):
    """Streams in which each vector drops a chosen number of candidates."""

    def streams(self) -> Iterator[tuple[str, bytes]]:
        n, threshold, allowed = self.unit.n, self.unit.threshold, self.unit.acc_rej
        weight, vectors = self.job.weight, self.job.vectors
        edges = [threshold - 1, 0, n + 1, n - 2, threshold, 2 * n - 1, 3 * n]
        only_the_last_outruns = [0] * (vectors - 1) + [allowed + 1]

        yield "no drop", self.dropping([0, 0, 0])
        yield "candidates at the edges", self._pack(edges)
        yield "equal vectors", self._vector(drops=0, first=[0, n - 1]) * vectors
        yield "mirrored vectors", self._mirrored()
        yield "near duplicates", self._near_duplicates() * vectors
        yield "a drop in the first", self.dropping([1, 0, 0])
        yield "drops in the first two", self.dropping([2, 1, 0])
        yield "a second chunk used up", self.dropping([weight, 0, weight])
        yield "every allowed drop", self.dropping([allowed, allowed, allowed])
        yield "one drop too many", self.dropping(only_the_last_outruns)
        yield "far too many drops", self.dropping([allowed + weight + 3, 1, allowed + 2])

    def _mirrored(self) -> bytes:
        """Return vectors that each begin with the positions that ended the one before."""
        data = b""
        positions = self.random.sample(range(self.unit.n), self.job.weight)
        for _ in range(self.job.vectors):
            data += self._pack(positions)
            positions.reverse()
        return data

    def _near_duplicates(self) -> bytes:
        """Return one vector in which a position comes again after 1, 2, 3 ... candidates."""
        positions = self.random.sample(range(self.unit.n), self.job.weight)
        candidates: list[int] = []
        for distance in range(1, _NEAR + 1):
            if len(positions) > distance:
                candidates += [*positions[:distance], positions[0]]
                del positions[:distance]
        return self._pack([*candidates, *positions])

    def dropping(self, drops_by_vector: Sequence[int]) -> bytes:
        """Return vectors that each drop so many candidates."""
        return b"".join(self._vector(drops=drops) for drops in drops_by_vector[: self.job.vectors])

    def _vector(self, *, drops: int, first: Sequence[int] = ()) -> bytes:
        """Return the bytes of one vector that starts with the positions `first`."""
        n, weight, random = self.unit.n, self.job.weight, self.random
        positions = dict.fromkeys([*first, *random.sample(range(n), weight)])
        multiples = self.unit.threshold // n
        candidates = [position + n * random.randrange(multiples) for position in positions]
        del candidates[weight:]
        for drop in range(drops):
            # A drop must come before the last candidate kept. The first comes as late as it can.
            place = len(candidates) - 1 if drop == 0 else random.randrange(len(candidates))
            candidates.insert(place, self._dropped_candidate(drop, before=candidates[:place]))
        return self._pack(candidates)

    def _dropped_candidate(self, drop: int, *, before: Sequence[int]) -> int:
        """Take turns: the oldest position, the threshold, the newest position, the greatest."""
        threshold = self.unit.threshold
        earlier = [candidate % self.unit.n for candidate in before if candidate < threshold]
        oldest = earlier[0] if earlier else threshold
        newest = earlier[-1] if earlier else threshold
        choices = (oldest, threshold, newest, _FNB_GREATEST)
        return choices[drop % len(choices)]

    def _pack(self, candidates: Sequence[int]) -> bytes:
        if not self.unit.chunked:
            return b"".join(candidate.to_bytes(_FNB_BYTES, "little") for candidate in candidates)
        weight = self.job.weight
        data = b""
        for start in range(0, len(candidates), weight):
            chunk = candidates[start : start + weight]
            chunk_data = b"".join(candidate.to_bytes(_FNB_BYTES, "big") for candidate in chunk)
            data += self._aligned(chunk_data, length=_FNB_BYTES * weight)
        return data


class _CwwStreams(_Streams):
    """Streams that strain the reduction, and the replacement of duplicates."""

    def streams(self) -> Iterator[tuple[str, bytes]]:
        n, weight = self.unit.n, self.job.weight
        indices = range(weight)
        last_index = weight - 1
        multiples = [_CWW_GREATEST - _CWW_GREATEST % (n - i) for i in indices]

        yield "zeros", self._pack([0] * weight)
        yield "ones", self._pack([_CWW_GREATEST] * weight)
        yield "exact multiples", self._pack(multiples)
        yield "one below a multiple", self._pack([multiple - 1 for multiple in multiples])
        yield "one position throughout", self._giving([n - 1] * weight)
        yield "first and last equal", self._giving([n - 1 - i for i in range(last_index)] + [n - 1])
        # Each replacement collides with the position before it, all the way down.
        yield "a chain", self._giving([min(i + 1, last_index) for i in indices])
        yield (
            "the same at both ends",
            self._giving([n - 1 - min(i, last_index - i) for i in indices]),
        )
        for distance in range(1, _NEAR + 1):
            pairs = [n - 1 - i % distance - i // (2 * distance) * distance for i in indices]
            yield f"pairs {distance} apart", self._giving(pairs)

        crowded = [self._candidate(i, i + self.random.randrange(_CROWDED_SPAN)) for i in indices]
        yield "crowded positions", self._pack(crowded)

    def _giving(self, positions: Sequence[int]) -> bytes:
        return self._pack([self._candidate(i, position) for i, position in enumerate(positions)])

    def _candidate(self, index: int, position: int) -> int:
        """Return a candidate that is reduced to `position` when it comes at `index`."""
        span = self.unit.n - index
        offset = position - index
        if self.unit.modulo:
            return offset + span * self.random.randrange(_CWW_GREATEST // span)
        return ceil_div(offset * _CWW_RANGE, span)

    def _pack(self, candidates: Sequence[int]) -> bytes:
        """Return a stream in which each of the job's vectors has these candidates."""
        data = b"".join(candidate.to_bytes(_CWW_BYTES, "little") for candidate in candidates)
        return self._aligned(data, length=len(data)) * self.job.vectors

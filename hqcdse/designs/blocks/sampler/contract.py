"""The sampler's ports and rules."""

from hqcdse.designs.blocks.contract import (
    BYTE_ORDER,
    WORD_BITS,
    BlockKind,
    Channel,
    Contract,
    Party,
    Rule,
    Strobe,
    input_port,
    output_port,
)

_START = Channel(
    name="start",
    sender=Party.ENVIRONMENT,
    meaning="Starts a job, which draws all the vectors of one stream.",
    payload=(input_port("job_i", "The job's number, which sets its method and weight.", width=2),),
    holds_until_ready=False,
    words=1,
)
_XOF = Channel(
    name="xof",
    sender=Party.ENVIRONMENT,
    meaning="The random stream. A job may take a few more words than it uses.",
    payload=(input_port("xof_data_i", BYTE_ORDER, width=WORD_BITS),),
    # A word holds several candidates, and is accepted only with the last of them.
    holds_until_ready=True,
    cancelled_by="start_ready_o",
)
_DONE = Strobe(
    name="done",
    enable=output_port("done_o", "The job is over. This comes with its last write, or later."),
    payload=(output_port("outrun_o", "The result is right, but the time may not be the usual."),),
)
_SETTLED = output_port("settled_o", "How many of the job's vectors are wholly written.", width=2)


def sampler_contract(*, n: int, jobs: int, index_bits: int, position_bits: int) -> Contract:
    """Return the contract of a sampler that has this many jobs, for vectors of n bits."""
    write = Strobe(
        name="write",
        enable=output_port("write_o", "Store a position. The cycle may depend on secrets."),
        payload=(
            output_port("vector_o", "The vector's number within the job.", width=2),
            output_port("index_o", "The position's index within the vector.", width=index_bits),
            output_port("position_o", "The position of a one.", width=position_bits),
        ),
    )
    rules = (
        Rule(
            name="job_unknown",
            party=Party.ENVIRONMENT,
            meaning=f"The job's number is below {jobs}.",
            invariant=f"!(start_valid_i && start_ready_o) || job_i < {jobs}",
        ),
        Rule(
            name="position_out_of_range",
            party=Party.BLOCK,
            meaning="Each position is below n.",
            invariant=f"!write_o || position_o < {n}",
        ),
        Rule(
            name="positions_out_of_order",
            party=Party.BLOCK,
            meaning="A vector's entries are written once each, by rising or by falling index.",
        ),
        Rule(
            name="active_while_idle",
            party=Party.BLOCK,
            meaning="Between jobs, the sampler neither takes a word nor signals done.",
            invariant="!(start_ready_o && (xof_ready_o || done_o))",
        ),
        Rule(
            name="time_depends_on_secrets",
            party=Party.BLOCK,
            meaning="Without an outrun, no secret affects the timing of settled_o and done_o.",
        ),
    )
    return Contract(
        kind=BlockKind.SAMPLER,
        module="hqc_sampler",
        channels=(_START, _XOF),
        strobes=(write, _DONE),
        status=(_SETTLED,),
        rules=rules,
    )

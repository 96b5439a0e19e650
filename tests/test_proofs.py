"""Each block's contract is proved for all time, and a planted bug in each block is refuted."""

from dataclasses import dataclass, replace

import pytest
from helpers import point

from hqcdse.base.job import JobTimeoutError
from hqcdse.designs.blocks.contract import Party
from hqcdse.execution.cache import Cache, cache_folder
from hqcdse.execution.runner import Runner
from hqcdse.execution.toolbox import Toolbox
from hqcdse.execution.tools import YOSYS
from hqcdse.proofs.properties import duties, events
from hqcdse.proofs.prover import ABC, Engine, Prover, Verdict, read_verdict

SECONDS_PER_JOB = 90


@dataclass(frozen=True)
class Plan:
    """A design point, how it is proved, and the bug that is its control."""

    text: str
    bug: tuple[str, str, str]  # the right text, the wrong text, and the duty that it breaks
    by_bdd: tuple[str, ...] = ()
    cut_points: tuple[str, ...] = ()
    not_proved: tuple[str, ...] = ()

    @property
    def block(self):
        return point(self.text).block

    def engine(self, name):
        return Engine.BDD if name in self.by_bdd else Engine.PDR


MULTIPLIER = Plan(
    "poly_mult n=100 weight=3 bus_width=32",
    bug=("!(last_term && output_claimed_q)", "1'b1", "product_not_held"),
)
SPONGE = Plan(
    "shake parallel_slices=32",
    bug=("squeeze_valid_o ? !squeeze_ready_i", "squeeze_valid_o ? 1'b0", "squeeze_not_held"),
)
BUFFERED_SPONGE = Plan(
    "shake parallel_slices=64 unroll=2",
    bug=("full_q && (!valid_o || ready_i)", "full_q", "squeeze_not_held"),
    cut_points=("rate",),
)
FNB = Plan(
    "sampler method=fnb weight=3 acc_rej=2",
    bug=("sum_q >= (Bits + 2)'(N)", "sum_q > (Bits + 2)'(N)", "position_out_of_range"),
)
MULTIPLYING_CWW = Plan(
    "sampler method=cww weight=3",
    bug=("done_o = running && ", "done_o = ", "active_while_idle"),
    not_proved=("position_out_of_range",),
)
MODULO_CWW = replace(MULTIPLYING_CWW, text="sampler revision=2023-04-30 method=cww weight=3")
ENCODER = Plan(
    "encoder encoder_lanes=4",
    bug=("= final_symbol_q && last_word", "= final_symbol_q", "code_last_misplaced"),
    by_bdd=("code_last_misplaced",),
)
DECODER = Plan(
    "decoder rm_lanes=32 rs_lanes=8",
    bug=("last_o = state_q == Finish", "last_o = state_q == Give", "message_last_misplaced"),
    by_bdd=("message_last_misplaced", "phases_overlap", "message_moves"),
    cut_points=("error_valid", "summing", "symbol", "error"),
)
each_plan = pytest.mark.parametrize(
    "plan",
    [
        *(
            pytest.param(plan, id=plan.text)
            for plan in (MULTIPLIER, SPONGE, BUFFERED_SPONGE, FNB, MULTIPLYING_CWW, MODULO_CWW)
        ),
        *(pytest.param(plan, id=plan.text, marks=pytest.mark.slow) for plan in (ENCODER, DECODER)),
    ],
)


def prover_of(plan, sources=None, *, contract=None, proofs_time_out=False):
    toolbox = Toolbox()
    yosys, abc = toolbox.require(YOSYS), toolbox.require(ABC)
    cache = Cache(cache_folder(), Runner(toolbox.programs, timeout=SECONDS_PER_JOB))

    def run(job):
        if proofs_time_out and job.stage == "proof":
            raise JobTimeoutError("not finished")
        return cache.run(job)

    return Prover(
        contract or plan.block.contract,
        sources or plan.block.sources(),
        yosys=yosys,
        abc=abc,
        run=run,
        cut_points=plan.cut_points,
    )


@each_plan
def test_the_block_keeps_its_contract_for_all_time(plan):
    prover = prover_of(plan)
    names = [duty.name for duty in duties(plan.block.contract, Party.BLOCK)]
    names = [name for name in names if name not in plan.not_proved]
    verdicts = {name: prover.prove(name, plan.engine(name)) for name in names}
    assert set(verdicts.values()) == {Verdict.PROVED}, verdicts


@each_plan
def test_the_assumptions_let_every_output_move(plan):
    prover = prover_of(plan)
    names = [event.name for event in events(plan.block.contract)]
    reached = {name: prover.reaches(name, plan.engine(name)) for name in names}
    assert set(reached.values()) == {True}, reached


@each_plan
def test_a_planted_bug_is_refuted(plan):
    right, wrong, duty = plan.bug
    sources = plan.block.sources()
    assert "".join(sources.values()).count(right) == 1
    faulty = {name: text.replace(right, wrong) for name, text in sources.items()}
    assert prover_of(plan, faulty).prove(duty, plan.engine(duty)) is Verdict.REFUTED


def test_assumptions_that_forbid_every_start_are_noticed():
    contract = FNB.block.contract
    no_start = replace(contract.rules[0], party=Party.ENVIRONMENT, invariant="!start_valid_i")
    prover = prover_of(FNB, contract=replace(contract, rules=(no_start,)))
    assert prover.prove("write_fires", Engine.PDR) is Verdict.PROVED


def test_a_proof_that_times_out_is_no_pass():
    prover = prover_of(FNB, proofs_time_out=True)
    assert prover.prove("active_while_idle", Engine.PDR) is Verdict.UNDECIDED
    assert not prover.reaches("done_fires", Engine.PDR)


@pytest.mark.parametrize("log", ["", "Property UNDECIDED.  Time = 3 sec", "Cannot open file"])
def test_a_log_without_a_result_is_no_pass(log):
    assert read_verdict(log) is Verdict.UNDECIDED

"""What the leakage tests of all designs share."""

from collections.abc import Callable, Sequence

from hqcdse.base.bench import Case
from hqcdse.base.leakage_test import Experiment, LeakageTest, one_of

# The random class draws its secret from this many. A net that depends on a secret at all differs
# between these and the fixed one, so more would find nothing further.
RANDOM_SECRETS = 256


def input_test(meaning: str, random_case: Callable[[], Case]) -> LeakageTest:
    """Return the test of one case against many. They must differ only in their secrets."""
    fixed = random_case()
    others = [random_case() for _ in range(RANDOM_SECRETS)]
    return _against(fixed, others, meaning)


def whole_input_tests(cases: Sequence[Case]) -> list[LeakageTest]:
    """Return a test for a design that does not say which of its inputs are secret."""
    if not cases:
        return []
    fixed = next((case for case in cases if case.group), cases[0])
    alike = [
        case
        for case in cases
        if case.group == fixed.group and len(case.request) == len(fixed.request)
    ]
    if all(case.request == fixed.request for case in alike):
        return []
    meaning = "one of the model's cases against the others; every input counts as secret"
    return [_against(fixed, alike, meaning)]


def _against(fixed: Case, others: Sequence[Case], meaning: str) -> LeakageTest:
    return LeakageTest(
        name=Experiment.INPUT,
        meaning=meaning,
        request=fixed.request,
        varied=[one_of(fixed.request, [case.request for case in others])],
        reply=fixed.reply,
    )

"""The commands that a core takes, and the script of each: the routines that it runs, in order.

A routine is one program in the core's ROM. An internal call runs a routine on what the memory
already holds, and keeps its reply inside the core. The self-test and the zeroising are made of
such calls, so they exercise the very programs that serve the host.
"""

from dataclasses import dataclass
from functools import cached_property

from hqcdse.base.operations import OPERATIONS
from hqcdse.vectors.packets import ALL_COMMANDS

# The routines that are not those of one command.
STATUS = "status"
CLEAR_MEMORY = "clear_memory"
REPLACE_Y = "replace_y"
DRAW_INPUTS = "draw_inputs"
SEND_MESSAGE = "send_message"

_SUMMARIES = {
    "keygen": "Generates a key pair from random bytes.",
    "encaps": "Encapsulates a shared secret to a public key, with random bytes.",
    "decaps": "Decapsulates a ciphertext with a secret key.",
    "keygen_slot": "Generates a key pair from random bytes, and keeps its secret key in a slot.",
    "load_key": "Expands a secret key into a slot.",
    "decaps_slot": "Decapsulates a ciphertext with the key in a slot.",
    "zeroise": "Empties every slot, and overwrites every secret in the core.",
    "self_test": "Checks the core against known answers.",
}


def altering_routine(part: str) -> str:
    """Name the routine that alters this part of the self-test's ciphertext."""
    return f"alter_{part}"


@dataclass(frozen=True)
class Call:
    """One run of a routine."""

    routine: str
    internal: bool = False
    slot: int = 0  # of an internal call; any other uses the slot of the command word
    fills_slot: bool = False


@dataclass(frozen=True, kw_only=True)
class Step:
    """A call as a row of the dispatcher's table."""

    script: str
    call: Call
    last: bool


@dataclass(frozen=True)
class Command:
    """What the dispatcher must know to accept a command word."""

    name: str

    @property
    def code(self) -> int:
        """The low byte of the command word."""
        return ALL_COMMANDS[self.name]

    @property
    def summary(self) -> str:
        """What it does, for the datasheet and the driver."""
        return _SUMMARIES[self.name]

    @property
    def fills_slot(self) -> bool:
        """Whether it puts a key into the slot that it names."""
        return self.name in ("keygen_slot", "load_key")

    @property
    def reads_slot(self) -> bool:
        """Whether the slot that it names must hold a key."""
        return self.name == "decaps_slot"

    @property
    def empties_all_slots(self) -> bool:
        """Whether no slot holds a key after it."""
        return self.name == "zeroise"

    @property
    def takes_input(self) -> bool:
        """Whether more words follow the command word."""
        return self.name not in ("zeroise", "self_test")


@dataclass(frozen=True, kw_only=True)
class Commands:
    """The commands of one core."""

    operations: tuple[str, ...]
    key_slots: int
    self_test: bool
    # The parts of a ciphertext that have a comparator to themselves. The self-test alters each.
    compared_parts: tuple[str, ...]

    self_test_code = ALL_COMMANDS["self_test"]

    @property
    def built(self) -> list[Command]:
        """The commands that the core accepts."""
        names = list(self.operations)
        if self.key_slots:
            if "keygen" in self.operations:
                names.append("keygen_slot")
            names += ["load_key", "decaps_slot", "zeroise"]
        if self.self_test:
            names.append("self_test")
        return [Command(name) for name in names]

    @property
    def code_bits(self) -> int:
        """The low bits of the command word that tell the commands apart."""
        return max(command.code for command in self.built).bit_length()

    @property
    def has_internal_steps(self) -> bool:
        """Whether any script has an internal call."""
        return any(step.call.internal for step in self.steps)

    @cached_property
    def scripts(self) -> dict[str, list[Call]]:
        """The script of each command, that of a refused packet, and any that follows a reset."""
        scripts = {"refusal": [Call(STATUS)]}
        for command in self.built:
            if command.name == "zeroise":
                scripts["zeroise"] = [*self.zeroising_calls(), Call(STATUS)]
                scripts["reset"] = self.zeroising_calls()
            elif command.name == "self_test":
                scripts["self_test"] = [*self.testing_calls(), Call(STATUS)]
            else:
                scripts[command.name] = [Call(command.name, fills_slot=command.fills_slot)]
        return scripts

    @cached_property
    def steps(self) -> list[Step]:
        """All the scripts, one after the other."""
        steps = []
        for script, calls in self.scripts.items():
            for number, call in enumerate(calls, start=1):
                steps.append(Step(script=script, call=call, last=number == len(calls)))
        return steps

    @property
    def first_steps(self) -> dict[str, int]:
        """The number of each script's first step."""
        first_steps: dict[str, int] = {}
        for number, step in enumerate(self.steps):
            first_steps.setdefault(step.script, number)
        return first_steps

    @property
    def routines(self) -> list[str]:
        """The routines that the scripts call, each once."""
        return list(dict.fromkeys(step.call.routine for step in self.steps))

    def zeroising_calls(self) -> list[Call]:
        """Clear the memory, and then flush every unit with a decapsulation of those zeros.

        So no block needs logic to clear itself, and a block can be replaced by any other.
        """
        calls = [Call(CLEAR_MEMORY, internal=True)]
        calls += [Call(REPLACE_Y, internal=True, slot=slot) for slot in range(self.key_slots)]
        return [*calls, Call("decaps", internal=True)]

    def testing_calls(self) -> list[Call]:
        """Return the calls whose replies make up the self-test's signature."""
        routines = [DRAW_INPUTS, *operations_run(self.operations, self_test=True)]
        if "decaps" in self.operations:
            for part in self.compared_parts:
                # A decapsulation overwrites s, so the key and the ciphertext are made again.
                routines += ["keygen", "encaps", altering_routine(part), "decaps", SEND_MESSAGE]
        return [Call(routine, internal=True) for routine in routines]


def operations_run(operations: tuple[str, ...], *, self_test: bool) -> tuple[str, ...]:
    """Return the operations that a core must be able to run, for the host or for itself.

    To test its decapsulation, a core makes a key and a ciphertext of its own.
    """
    if self_test and "decaps" in operations:
        return OPERATIONS
    return operations

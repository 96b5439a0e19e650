"""The generated C driver, compiled as it stands and run against the simulated core."""

import ctypes
import re
import subprocess
from types import SimpleNamespace

import pytest
from helpers import make

import hqcdse
from hqcdse.execution.tools import VERILATOR
from hqcdse.vectors.kat import official_exchanges

PARAMETERS = {"revision": "2025-08-22", "key_slots": 2, "self_test": "on", "bus": "axi4-lite"}
KEM = hqcdse.kem("hqc-1", "2025-08-22")
STRICT = "-O2 -Wall -Wextra -Wconversion -pedantic -Werror"
STATUS, DATA_IN, DATA_OUT = 0x10, 0x20, 0x28

RANDOM_SOURCE = """
const unsigned char *next_random;
int randombytes(unsigned char *bytes, unsigned long long size) {
  if (!next_random) return 1;
  while (size--) *bytes++ = *next_random++;
  return 0;
}
"""

Read = ctypes.CFUNCTYPE(ctypes.c_uint32, ctypes.c_void_p, ctypes.c_uint32)
Write = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_uint32, ctypes.c_uint32)
Wait = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)


class Platform(ctypes.Structure):
    _fields_ = (("context", ctypes.c_void_p), ("read", Read), ("write", Write), ("wait", Wait))


class Device(ctypes.Structure):
    _fields_ = (
        ("platform", Platform),
        ("timeout_polls", ctypes.c_uint32),
        ("last_status", ctypes.c_uint32),
        ("needs_reset", ctypes.c_int),
    )


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A generated folder in which the example has run, and the driver as a library."""
    verilator = VERILATOR.find() or pytest.skip("verilator is not installed")
    folder = tmp_path_factory.mktemp("driver") / "my cöre"
    hqcdse.generate("hqc_kem", folder, PARAMETERS, preset="balanced")
    example = make(folder, verilator, "example", f"CFLAGS={STRICT}")
    assert example.returncode == 0, example.stdout + example.stderr

    (folder / "random.c").write_text(RANDOM_SOURCE)
    objects = ["build/platform.o", "build/hqc_driver.o", "build/hqc_nist.o"]
    link = ["c++", "-shared", "-fPIC", "-pthread", *objects, "-x", "c", "random.c", "-o", "lib.so"]
    subprocess.run(link, cwd=folder, check=True)
    library = ctypes.CDLL(str(folder / "lib.so"))
    library.example_platform.restype = Platform
    header = (folder / "driver/hqc_driver.h").read_text()
    results = re.findall(r"^  HQC_(\w+)", header, re.MULTILINE)
    return SimpleNamespace(folder=folder, example=example.stdout, library=library, results=results)


class Host:
    """A new simulated core. `meddle` may change the value of each read that the driver makes."""

    def __init__(self, built, *, interrupts=False):
        self.built = built
        self.core = built.library.example_platform()
        self.meddle = lambda offset, value: value
        self.polls = 0
        wait = self.core.wait if interrupts else Wait()
        self.platform = Platform(self.core.context, Read(self._read), self.core.write, wait)
        self.device = Device()
        assert self.call("init", ctypes.byref(self.platform)) == "OK"

    def _read(self, context, offset):
        self.polls += offset == STATUS
        return self.meddle(offset, self.core.read(context, offset))

    def call(self, name, *arguments):
        function = getattr(self.built.library, f"hqc_{name}")
        return self.built.results[function(ctypes.byref(self.device), *arguments)]

    def decaps_slot(self, slot, ct):
        ss = ctypes.create_string_buffer(b"\xff" * 32, 32)
        return self.call("decaps_slot", slot, ct, ss), ss.raw


def buffers(*names):
    return [ctypes.create_string_buffer(KEM.sizes[name]) for name in names]


def record(number):
    """The values of one official record."""
    keygen, encaps, _ = list(official_exchanges(KEM, number + 1))[-3:]
    return SimpleNamespace(**keygen.values | encaps.values)


def test_the_example_passes(built):
    assert built.example.endswith("PASS\n")
    assert built.example.count("using its slot: right") == 2


@pytest.mark.parametrize("interrupts", [False, True])
def test_official_records_through_nists_names(built, interrupts):
    host, library = Host(built, interrupts=interrupts), built.library
    library.hqc_nist_use(ctypes.byref(host.device))
    next_random = ctypes.c_char_p.in_dll(library, "next_random")
    for exchange in official_exchanges(KEM, 10):
        next_random.value = exchange.randomness
        outputs = buffers(*exchange.outputs)
        if exchange.operation == "keygen":
            assert library.crypto_kem_keypair(*outputs) == 0
        elif exchange.operation == "encaps":
            assert library.crypto_kem_enc(*outputs, exchange.values["pk"]) == 0
        else:
            inputs = exchange.values["ct"], exchange.values["sk"]
            assert library.crypto_kem_dec(*outputs, *inputs) == 0
        assert [output.raw for output in outputs] == list(exchange.outputs.values())

    next_random.value = None
    assert library.crypto_kem_keypair(*buffers("pk", "sk")) == -1
    assert built.results[library.hqc_nist_last_result()] == "ERROR_RANDOMNESS"


def test_interrupts_spare_nearly_all_the_polls(built):
    polling, sleeping = Host(built), Host(built, interrupts=True)
    assert polling.call("self_test") == sleeping.call("self_test") == "OK"
    assert sleeping.polls < 10 < 10_000 < polling.polls


def test_slots_keep_their_keys_until_a_reset(built):
    host, first, second = Host(built), record(0), record(1)
    (pk,) = buffers("pk")
    assert host.call("keygen_slot", 0, first.seed_kem, pk) == "OK"
    assert pk.raw == first.pk
    assert host.call("load_key", 1, second.sk) == "OK"
    assert host.call("init", ctypes.byref(host.platform)) == "OK"
    assert host.decaps_slot(0, first.ct) == ("OK", first.ss)
    assert host.decaps_slot(1, second.ct) == ("OK", second.ss)
    assert host.decaps_slot(1, first.ct) == ("OK", KEM.decaps(second.sk, first.ct))
    assert host.call("reset") == "OK"
    assert host.decaps_slot(0, first.ct) == ("ERROR_REFUSED", bytes(32))


def test_bad_arguments_never_reach_the_bus(built):
    host, known = Host(built), record(0)
    polls = host.polls
    assert host.decaps_slot(2, known.ct) == ("ERROR_ARGUMENT", bytes(32))
    assert host.decaps_slot(256, known.ct) == ("ERROR_ARGUMENT", bytes(32))
    assert host.decaps_slot(0, None) == ("ERROR_ARGUMENT", bytes(32))
    assert host.call("decaps_slot", 0, known.ct, None) == "ERROR_ARGUMENT"
    assert built.results[built.library.hqc_zeroise(None)] == "ERROR_ARGUMENT"
    assert host.polls == polls


@pytest.mark.parametrize("timeout_polls", [1, 40, 700, 2000])
def test_a_reset_recovers_from_a_time_out_at_any_stage(built, timeout_polls):
    host, known = Host(built), record(0)
    assert host.call("load_key", 0, known.sk) == "OK"
    usual, host.device.timeout_polls = host.device.timeout_polls, timeout_polls
    assert host.decaps_slot(0, known.ct) == ("ERROR_TIMEOUT", bytes(32))
    host.device.timeout_polls = usual
    assert host.call("self_test") == "ERROR_NEEDS_RESET"
    assert host.call("reset") == "OK"
    assert host.call("load_key", 0, known.sk) == "OK"
    assert host.decaps_slot(0, known.ct) == ("OK", known.ss)


def test_an_interrupt_that_never_comes_is_a_time_out(built):
    host = Host(built, interrupts=True)
    host.device.platform.wait = Wait(lambda _context: 0)
    assert host.call("self_test") == "ERROR_TIMEOUT"


def test_a_refused_access_gives_no_secret(built):
    host, known = Host(built), record(0)
    assert host.call("load_key", 0, known.sk) == "OK"
    host.core.write(host.core.context, 0x100, 0)
    assert host.decaps_slot(0, known.ct) == ("ERROR_BUS", bytes(32))


def test_a_failed_self_test_is_reported(built):
    host = Host(built)
    host.meddle = lambda offset, value: value | 8 if offset == DATA_OUT else value
    assert host.call("self_test") == "ERROR_SELF_TEST"


@pytest.mark.parametrize("register", [0x00, 0x04, 0x08])
def test_another_core_is_refused(built, register):
    host = Host(built)
    host.meddle = lambda offset, value: value ^ (offset == register)
    assert host.call("init", ctypes.byref(host.platform)) == "ERROR_WRONG_DEVICE"
    assert host.call("reset") == "ERROR_WRONG_DEVICE"
    assert host.call("zeroise") == "ERROR_NEEDS_RESET"


def test_half_a_request_from_earlier_software_is_noticed(built):
    host = Host(built)
    host.core.write(host.core.context, DATA_IN, 1)
    assert host.call("init", ctypes.byref(host.platform)) == "ERROR_NEEDS_RESET"


@pytest.mark.parametrize(
    "parameters",
    [
        PARAMETERS,
        {"bus": "axi4-lite", "revision": "2023-04-30", "level": 5},
        {"bus": "axi4-lite", "operations": "keygen", "prefix": "Other"},
        {"bus": "axi4-lite", "operations": "encaps", "revision": "2021-06-06"},
        {"bus": "axi4-lite", "operations": "decaps", "key_slots": 1},
    ],
)
def test_the_driver_is_freestanding_c99(need, tmp_path, parameters):
    driver = hqcdse.generate("hqc_kem", tmp_path / "core", parameters) / "driver"
    compiler = [*need("cc").command, "-std=c99", *STRICT.split()]
    subprocess.run([*compiler, "-fsyntax-only", "example.c"], cwd=driver, check=True)
    sources = [path.name for path in driver.glob("*_*.c")]
    alone = ["-ffreestanding", "-fno-stack-protector", "-fno-pie", "-nostdlib", "-r", "-o", "all.o"]
    subprocess.run([*compiler, *alone, *sources], cwd=driver, check=True)
    needed = subprocess.check_output([*need("nm").command, "-uj", "all.o"], cwd=driver, text=True)
    assert set(needed.split()) <= {"randombytes"}

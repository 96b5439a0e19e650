"""cocotb tests of hqc_kem_axi under cocotbext-axi's master, which stalls every channel at random.

They use only what the datasheet says, and none of our own driver's code.
"""

import json
import random
from pathlib import Path

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp

ID, CONTROL, STATUS, ERRORS, IRQ_ENABLE = 0x00, 0x0C, 0x10, 0x14, 0x18
DATA_IN, DATA_IN_LAST, DATA_OUT = 0x20, 0x24, 0x28
IN_EMPTY, OUT_READY, ERROR = 1, 2, 4
WRITE_REFUSED, READ_REFUSED = 1, 2
IDLE_STATUS = 32
MALFORMED = 4

# Each is a request and its reply, by name.
PACKETS = json.loads(Path("packets.json").read_text())


def stalls(seed):
    generator = random.Random(seed)
    while True:
        stalled = generator.random() < 0.4
        yield from [stalled] * generator.choice([1, 1, 1, 2, 9])


class Host:
    def __init__(self, dut):
        self.dut = dut
        bus = AxiLiteBus.from_prefix(dut, "s_axi")
        self.master = AxiLiteMaster(bus, dut.aclk, dut.aresetn, reset_active_level=False)
        writer, reader = self.master.write_if, self.master.read_if
        channels = [writer.aw_channel, writer.w_channel, writer.b_channel]
        for seed, channel in enumerate([*channels, reader.ar_channel, reader.r_channel]):
            channel.set_pause_generator(stalls(seed))
        writer.log.setLevel("WARNING")
        reader.log.setLevel("WARNING")

    @classmethod
    async def start(cls, dut):
        dut.aresetn.value = 0
        Clock(dut.aclk, 2, "step").start()
        host = cls(dut)
        await ClockCycles(dut.aclk, 3)
        dut.aresetn.value = 1
        return host

    async def try_write(self, address, value, size=4):
        return (await self.master.write(address, value.to_bytes(size, "little"))).resp

    async def write(self, address, value):
        assert await self.try_write(address, value) == AxiResp.OKAY

    async def try_read(self, address, size=4):
        response = await self.master.read(address, size)
        return response.resp, int.from_bytes(response.data, "little")

    async def read(self, address):
        response, value = await self.try_read(address)
        assert response == AxiResp.OKAY
        return value

    async def send(self, request):
        """Write as many halves as there is room for, without waiting for their responses."""
        halves = [word >> shift & 0xFFFFFFFF for word in request for shift in (0, 32)]
        writes = [(DATA_IN, half) for half in halves[:-1]] + [(DATA_IN_LAST, halves[-1])]
        while writes:
            room = await self.read(STATUS) & 0x3F
            for task in [cocotb.start_soon(self.write(*each)) for each in writes[:room]]:
                await task
            writes = writes[room:]

    async def receive(self):
        halves, ended = [], False
        await self.write(IRQ_ENABLE, OUT_READY)
        while not ended:
            if not self.dut.irq.value:
                await RisingEdge(self.dut.irq)
            status = await self.read(STATUS)
            ended = bool(status >> 16 & 1)
            reads = [cocotb.start_soon(self.read(DATA_OUT)) for _ in range(status >> 8 & 0x3F)]
            halves += [await task for task in reads]
        return [lower | upper << 32 for lower, upper in zip(halves[::2], halves[1::2], strict=True)]

    async def exchange(self, name):
        request, reply = PACKETS[name]
        await self.send(request)
        assert await self.receive() == reply


@cocotb.test(timeout_time=400_000, timeout_unit="step")
async def requests_may_be_written_while_replies_are_read(dut):
    host = await Host.start(dut)

    async def send_all():
        for request, _ in PACKETS.values():
            await host.send(request)

    sender = cocotb.start_soon(send_all())
    for _, reply in PACKETS.values():
        assert await host.receive() == reply
    await sender
    assert await host.read(ERRORS) == 0
    assert await host.read(STATUS) == IDLE_STATUS


@cocotb.test(timeout_time=10_000, timeout_unit="step")
async def a_bad_access_gets_an_error_response_and_changes_nothing(dut):
    host = await Host.start(dut)
    bad_writes = [(0x1C, 4), (0x2C, 4), (0x820, 4), (0xFFC, 4), (ID, 4), (STATUS, 4), (DATA_OUT, 4)]
    bad_writes += [(DATA_IN, 2), (DATA_IN + 1, 1), (IRQ_ENABLE, 1), (DATA_IN_LAST, 4)]
    for address, size in bad_writes:
        assert await host.try_write(address, 7, size) == AxiResp.SLVERR
        assert await host.read(ERRORS) == WRITE_REFUSED
        await host.write(ERRORS, WRITE_REFUSED)
    bad_reads = [(0x1C, 4), (0x800, 4), (ID + 2, 2), (CONTROL, 4), (DATA_IN, 4), (DATA_OUT, 4)]
    for address, size in bad_reads:
        assert await host.try_read(address, size) == (AxiResp.SLVERR, 0)
        assert await host.read(ERRORS) == READ_REFUSED
        await host.write(ERRORS, READ_REFUSED)
    assert [await host.read(each) for each in (STATUS, ERRORS, IRQ_ENABLE)] == [IDLE_STATUS, 0, 0]


@cocotb.test(timeout_time=10_000, timeout_unit="step")
async def each_interrupt_follows_its_condition(dut):
    host = await Host.start(dut)

    async def raised():
        causes = 0
        for cause in (IN_EMPTY, OUT_READY, ERROR):
            await host.write(IRQ_ENABLE, cause)
            await ClockCycles(dut.aclk, 2)
            causes |= cause if dut.irq.value else 0
        return causes

    assert await raised() == IN_EMPTY
    await host.try_read(DATA_OUT)
    assert await raised() == IN_EMPTY | ERROR
    await host.write(ERRORS, READ_REFUSED)
    await host.send([0xFF])
    await ClockCycles(dut.aclk, 30)
    assert await raised() == IN_EMPTY | OUT_READY
    assert await host.receive() == [MALFORMED]
    assert await raised() == IN_EMPTY


@cocotb.test(timeout_time=100_000, timeout_unit="step")
async def a_full_fifo_refuses_writes_and_a_reset_recovers(dut):
    host = await Host.start(dut)
    await host.send(PACKETS["keygen"][0])  # Its reply is never read, so the core takes no more.
    responses = [await host.try_write(DATA_IN, 1) for _ in range(40)]
    assert responses[:32] == [AxiResp.OKAY] * 32
    assert responses[-1] == AxiResp.SLVERR
    await host.write(CONTROL, 1)
    assert await host.read(STATUS) == IDLE_STATUS
    await host.exchange("keygen")

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hqcdse import InputError
from hqcdse.designs.registry import find_design
from hqcdse.explore.config import load_config, packaged_configs
from hqcdse.explore.space import expand

GOOD = "design: sampler\nparameters:\n  revision: 2021-06-06\n  level: [1, 3]  # é\n"
SHAKE = "design: shake\nparameters:\n"
BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{i + 1}: &a{i + 1} [{', '.join([f'*a{i}'] * 9)}]\n" for i in range(12)
)


@pytest.fixture
def space(tmp_path):
    def load(content):
        path = tmp_path / "my config.yaml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return expand(load_config(path))

    return load


@pytest.mark.parametrize(
    "content",
    [
        GOOD,
        GOOD.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        GOOD.replace("\n", "\r"),
        GOOD.encode("utf-16"),
        GOOD.encode("cp1252"),
        GOOD.upper(),
        GOOD.replace("  ", "\N{NO-BREAK SPACE}" * 2),
        GOOD.replace("2021-06-06", "'2021-06-06'").replace("[1, 3]", "['1', 3.0, 1]"),
        f"---\n{GOOD}---\n",
        *(GOOD.replace("2021-06-06", date) for date in ("6.6.2021", "2021/06/06", "6 Jun 2021")),
        "sweeps:\n- &a {design: sampler, parameters: &p {revision: 2021-06-06, level: 1}}\n"
        "- {<<: *a, parameters: {<<: *p, level: 3}}\n",
    ],
)
def test_files_as_people_save_them(space, content):
    designs = [point.design for point in space(content).points]
    assert [(d.revision, d.level) for d in designs] == [("2021-06-06", 1), ("2021-06-06", 3)]


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("desing: shake\n", 1, "did you mean 'design'"),
        ("design: polymult\n", 1, "did you mean 'poly_mult'"),
        ("design: shake\nflow: opne\n", 2, "did you mean 'open'"),
        ("design: shake\npart: xc7a53t\n", 2, "unknown part 'xc7a53t'; did you mean"),
        ("design: shake\nflow: vitis-hls\n", 2, "unknown shake flow 'vitis-hls'"),
        ("design: shake\nclock_mhz: 200\n", 2, "nextpnr or vivado or vitis-hls or bambu, not open"),
        ("design: shake\nflow: vivado\nclock_mhz: [200, nan]\n", 3, "from 1 to 2000; got 'nan'"),
        ("design: shake\nflow: vivado\nuntil: routed\n", 3, "did you mean 'routing'"),
        ("design: shake\nflow: vivado\npart: xc7a35t\n", 3, "package and speed grade"),
        ("design: shake\npreset: quick\n", 2, "unknown shake preset"),
        ("design: shake\nunroll: 2\n", 2, "belongs under `parameters:`"),
        (SHAKE + "  paralel_slices: 4\n", 3, "did you mean 'parallel_slices'"),
        (SHAKE + "  parallel_slices:\n  - 4\n  - 30\n", 5, "did you mean '32'"),
        ("design: shake\r\r\rflwo: open\r", 4, "did you mean 'flow'"),
        (SHAKE + "  unroll: true\n", 3, "unknown unroll 'true'"),
        (SHAKE + "  unroll:\n", 3, "unknown unroll ''"),
        (SHAKE + "  unroll: []\n", 3, "empty list"),
        (SHAKE + "  unroll: [[1]]\n", 3, "single value, not a list"),
        (SHAKE + "  unroll: 1\n  Unroll: 2\n", 4, "duplicate key 'Unroll', first on line 3"),
        (SHAKE + "\tunroll: 1\n", 3, "spaces, not tabs"),
        (SHAKE + "  unroll: [1\n", 3, "not valid YAML"),
        (SHAKE + "  unroll: \x01\n", 3, "control character"),
        (SHAKE + "  unroll: *none\n", 3, "no anchor"),
        (SHAKE + "  unroll: &loop [*loop]\n", 3, "no anchor"),
        (SHAKE + "  unroll: 2\n  parallel_slices: 8\n", 1, "no combination is legal"),
        (GOOD.replace("06-06", "06-07"), 3, "did you mean '2021-06-06'"),
        (GOOD.replace("06-06", "13-45"), 3, "unknown revision"),
        (GOOD + "  method: fbn\n", 5, "did you mean 'fnb'"),
        (GOOD + "  weight: 7.5\n", 5, "whole number from 1 to 1000; got '7.5'"),
        (GOOD + f"  weight: {'9' * 1000}\n", 5, "whole number from 1 to 1000"),
        (GOOD + f"  weight: {'9' * 5000}\n", 5, "more than 1,000 characters"),
        (GOOD + "---\n" + GOOD, 6, "second YAML document"),
        (GOOD + "sweeps: [{design: shake}]\n", 1, "inside an entry of `sweeps:`"),
        ("flow: open\n", 1, "needs `design:`"),
        ("flow: open\ndesign:\n", 2, "`design:` is empty"),
        ("- design: shake\n", 1, "not a list"),
        (BOMB, 5, "aliases written out"),
        ("a: " + "[" * 30 + "]" * 30, 1, "nested more than 20 deep"),
        ("a: " + "[" * 200_000, 1, "nest"),  # some builds of libyaml object before we do
        (GOOD + f"  weight: {[*range(1, 501)]}\n  acc_rej: {[*range(101)]}\n", 1, "101,000 points"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_errors_name_file_line_and_cause(space, content, line, cause):
    with pytest.raises(InputError) as error:
        space(content)
    assert f"my config.yaml:{line}: " in str(error.value)
    assert cause in str(error.value)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("# nothing\n", "is empty"),
        (GOOD + "#" * 1_000_000, "larger than"),
        (b"PK\0\0", "not a text"),
    ],
    ids=["empty", "large", "binary"],
)
def test_unusable_files(space, content, cause):
    with pytest.raises(InputError, match=f"my config.yaml: {cause}"):
        space(content)


@given(st.integers(0, len(GOOD)), st.text("[]{}:,-&*!?|>'\"%#<\n\t 1aé\x85\ufeff\x7f", max_size=6))
def test_damaged_yaml_never_crashes(tmp_path_factory, at, junk):
    path = tmp_path_factory.mktemp("fuzz") / "c.yaml"
    path.write_text(GOOD[:at] + junk + GOOD[at:])
    with contextlib.suppress(InputError):
        assert expand(load_config(path)).points


def test_illegal_combinations_are_listed_and_equal_points_run_once(space):
    result = space(
        "design: sampler\nparameters:\n"
        "  revision: [2021-06-06, 2025-08-22]\n  method: cww\n  acc_rej: [5, 9]\n"
    )
    assert [(p.design.revision, p.design.acc_rej) for p in result.points] == [("2025-08-22", None)]
    assert {entry["reason"] for entry in result.skipped} == {"revision 2021-06-06 does not use cww"}


def test_presets_are_start_values(space):
    points = space("design: hqc_kem\npreset: [Compact, fast]\nparameters: {lanes: 4}").points
    assert [(p.preset, p.design.bus_width, p.design.lanes) for p in points] == [
        ("compact", 128, 4),
        ("fast", 1024, 4),
    ]


@pytest.mark.parametrize("name", packaged_configs())
def test_packaged_configs_are_wholly_legal(name):
    result = expand(load_config(name))
    assert len(result.points) >= (2 if packaged_configs()[name].parent.name == "papers" else 6)
    assert not result.skipped


def test_command_exits_with_2_and_writes_nothing(cli, tmp_path):
    result = cli("sweep", "quik")
    assert result.exit_code == 2
    assert "did you mean 'quick'" in result.stderr
    listing = cli("sweep", "quick", "--dry-run").stdout
    assert {line.split()[0] for line in listing.splitlines()} == {"poly_mult", "shake", "sampler"}
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", [name for name in packaged_configs() if name.endswith("-vivado")])
def test_vivado_configs_have_the_points_of_their_open_twins(name):
    vendor, twin = (expand(load_config(n)).points for n in (name, name.removesuffix("-vivado")))
    assert [point.design for point in vendor] == [point.design for point in twin]
    assert {point.flow.name for point in vendor} == {"vivado"}


def test_a_papers_config_runs_in_the_open_flow_too():
    vendor, opened = (
        expand(load_config("papers/deshpande-table1", f)).points for f in (None, "open")
    )
    assert [point.design for point in vendor] == [point.design for point in opened]
    assert {(p.flow.name, p.inputs.get("clock_mhz")) for p in opened} == {("open", None)}


@pytest.mark.parametrize("spelling", ["22.08.2025", "Aug 22, 2025", "20250822"])
def test_a_parameter_on_the_command_line_may_spell_a_revision_as_a_config_may(spelling):
    assert find_design("encoder").from_text({"revision": spelling}).revision == "2025-08-22"

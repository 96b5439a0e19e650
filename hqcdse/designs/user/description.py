"""Reads a folder's design.yaml, and makes a design of it."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar

import jinja2
from pydantic import Field, create_model

from hqcdse.base.errors import InputError, choose, excerpt, folded
from hqcdse.base.subject import Value
from hqcdse.base.verilog import is_number, whole_number
from hqcdse.base.yaml_tree import Node, read_yaml
from hqcdse.designs.parameters import Parameter
from hqcdse.designs.registry import DESIGNS
from hqcdse.designs.user.block_design import OwnBlockDesign
from hqcdse.designs.user.design import Folder, OwnDesign, model_names
from hqcdse.designs.user.files import listed_paths, read_data_files, read_texts
from hqcdse.designs.user.kinds import KINDS, Kind
from hqcdse.designs.user.rendering import TEMPLATE_SUFFIX, default_named, parse, render_templates
from hqcdse.schemes import kem

DESCRIPTION = "design.yaml"

Parsed = TypeVar("Parsed")
Keys = Mapping[str, Node]

_KEYS = ("name", "top", "clock", "sources", "parameters", "implements", "interface", "verify")
_MODEL_KEYS = ("model", "level", "revision", "wrapper", "max_cycles")
_TESTBENCH_KEYS = ("testbench", "top", "simulator", "data", "word_bits")
_TASK_PARAMETERS = ("level", "revision")  # these choose the model, so no module need declare them
_IDENTIFIER = re.compile(r"[A-Za-z]\w{0,60}", re.ASCII)
# The simulators and the flows keep files of these names beside the data files.
_JOB_FILES = ("log.txt", "net.json", "synthesise.ys", "run.tcl", "clock.xdc", "reports")
_HARNESS_FILES = ("stimulus.hex", "transcript.txt")


@dataclass(frozen=True, kw_only=True)
class _Declared:
    """One entry under `parameters:`."""

    name: str
    key: Node
    items: dict[int | str, Node]  # the allowed values, of which the first is the default

    @property
    def default(self) -> int | str:
        return next(iter(self.items))


def load_own_design(path: Path, *, reserved: Collection[str]) -> type[OwnDesign]:
    """Read a folder, or its design.yaml. No parameter may have one of the `reserved` names."""
    file = path / DESCRIPTION if path.is_dir() else path
    root = read_yaml(file)
    keys = root.keyed("a design", _KEYS)
    kind = _optional(keys, "implements", lambda text: KINDS[choose("block", text, KINDS)])
    for needed in ("top", "sources") if kind else ("top", "sources", "verify"):
        if needed not in keys:
            raise root.error(f"a design needs `{needed}:`")

    if kind:
        reserved = (*reserved, "implements", "kind", "ours", "block")
    parameters = _declared_parameters(keys.get("parameters"), reserved)
    folder = _folder(file.parent, keys, parameters, kind)
    name = folded(_optional(keys, "name", _identifier) or folder.top)
    if name in DESIGNS:
        raise root.error(f"{name} is one of our designs; give yours another `name:`")

    one_of: Any = Literal
    fields: dict[str, Any] = {
        parameter.name: (one_of[tuple(parameter.items)], Field(parameter.default))
        for parameter in parameters
    }
    task_parameters = tuple(name for name in _TASK_PARAMETERS if name in fields)
    base, clock = OwnDesign, "aclk"
    if kind:
        ours = {name: kind.ours.model_fields[name] for name in kind.task_fields}
        shared = {name: (field.annotation, field) for name, field in ours.items()}
        fields = {"implements": (one_of[str(kind.name)], Field(str(kind.name))), **shared, **fields}
        task_parameters = kind.ours.task_parameters
        base, clock = OwnBlockDesign, kind.ours.clock

    design = create_model(name, __base__=base, __doc__=f"The design in {file}.", **fields)
    if kind and issubclass(design, OwnBlockDesign):
        design.kind = kind
        design.own_figures = kind.ours.own_figures
    design.name = name
    design.module = folder.top
    design.clock = _optional(keys, "clock", _identifier) or clock
    design.task_parameters = task_parameters
    design.folder = folder
    return design


def _folder(path: Path, keys: Keys, parameters: list[_Declared], kind: Kind | None) -> Folder:
    """Read the files, and check the description against them as the default point has them."""
    verify = _block_verify_keys(keys) if kind else _verify_keys(keys["verify"])
    sources = read_texts(path, keys["sources"])
    simulation = read_texts(path, verify.get("testbench") or verify.get("wrapper"))
    for name, text in simulation.items():
        if sources.get(name, text) != text:
            raise keys["verify"].error(f"two files are named {name}")

    level = _optional(verify, "level", _level_named) or 1
    revision = _optional(verify, "revision", _revision_named)
    defaults: dict[str, Any] = {parameter.name: parameter.default for parameter in parameters}
    shared_names: tuple[str, ...] = _TASK_PARAMETERS
    if kind:
        _check_shared_parameters(parameters, kind)
        ours = kind.our_point(defaults)
        task = ours.model_dump(include=set(kind.task_fields), exclude_none=True)
        defaults = {**task, **defaults, **kind.facts(ours.block)}
        shared_names = (*kind.task_fields, *kind.interface)
    scheme = kem(f"hqc-{defaults.get('level', level)}", defaults.get("revision", revision))
    rendered = partial(render_templates, folder=path, values=defaults, scheme=scheme)
    design = parse(rendered(sources))
    everything = parse(rendered(sources | simulation))

    top = keys["top"].parsed("top", design.module_named)
    if kind and "testbench" not in verify:
        _refuse_our_names(keys["sources"], [*design.modules, *sources])
    template_names = _names_in_templates(sources)
    for parameter in parameters:
        default = default_named(design.defaults(top), parameter.name)
        if default is None and parameter.name not in (*shared_names, *template_names):
            raise parameter.key.error(
                f"{parameter.name} is no parameter of the module {top}, and no template uses it"
            )
        if default and default.is_number and parameter.name not in template_names:
            _check_numbers(parameter, default.name)

    added = everything.outermost(name for name in everything.modules if name not in design.modules)
    simulation_top = _optional(verify, "top", everything.module_named) or [top, *added][-1]

    taken = [*_JOB_FILES, *rendered(sources | simulation)]
    if "testbench" not in verify:
        taken += _HARNESS_FILES
    listed = listed_paths(path, verify.get("data"))
    try:
        data = read_data_files(path, listed, named_in_code=everything.memory_files(), taken=taken)
    except InputError as error:
        raise verify.get("data", keys["sources"]).error(str(error)) from None

    return Folder(
        path=path,
        top=top,
        sources=sources,
        spellings=_spellings(parameters),
        simulation={name: text for name, text in simulation.items() if name not in sources},
        simulation_top=simulation_top,
        has_testbench="testbench" in verify,
        simulator=_optional(verify, "simulator", _simulator_named),
        data=data,
        model=_optional(verify, "model", partial(choose, "model", known=model_names())),
        level=level,
        revision=revision,
        word_bits=_number(verify, "word_bits", default=64, most=65536),
        cycle_limit=_number(verify, "max_cycles", default=5_000_000, most=10**12),
        port_names=tuple(design.port_names(top)),
        has_ram_interface=_has_ram_interface(keys, kind),
    )


def _verify_keys(node: Node) -> Keys:
    keys = node.keyed("verify", (*_MODEL_KEYS, *_TESTBENCH_KEYS))
    if "model" not in keys and "testbench" not in keys:
        raise node.error("`verify:` needs a `model:` or a `testbench:`: no figure without a pass")
    if "testbench" in keys and "wrapper" in keys:
        raise keys["wrapper"].error("with a `testbench:`, list the wrapper there too")
    return keys


def _block_verify_keys(keys: Keys) -> Keys:
    """Our block's bench is the judge, so a block needs no `verify:`, and names no model."""
    if "verify" not in keys:
        return {}
    verify = keys["verify"].keyed("verify", (*_MODEL_KEYS, *_TESTBENCH_KEYS))
    for key in ("level", "revision"):
        if key in verify:
            raise verify[key].error(f"with `implements`, set `{key}` in the sweep's parameters")
    for key in ("model", "wrapper"):
        if key in verify and "testbench" not in verify:
            raise verify[key].error(f"with `implements`, our bench is the judge: remove `{key}`")
    return verify


def _check_shared_parameters(parameters: list[_Declared], kind: Kind) -> None:
    """A parameter that our block has too can take only the values that it does there."""
    for parameter in parameters:
        if parameter.name == "addends":
            raise parameter.key.error("`addends` follows from whether the module has a port add_i")
        if parameter.name in (*kind.task_fields, *kind.interface):
            for item in parameter.items.values():
                item.parsed(parameter.name, kind.ours.parameter(parameter.name).parse)


def _refuse_our_names(node: Node, names: list[str]) -> None:
    for name in names:
        if name.startswith("hqc_") or name == "sim_top":
            raise node.error(f"rename {name}: our bench and our core have names like it")


def _has_ram_interface(keys: Keys, kind: Kind | None) -> bool:
    interface = _optional(keys, "interface", partial(choose, "interface", known=("stream", "ram")))
    if interface == "ram" and (kind is None or kind.name != "poly_mult"):
        raise keys["interface"].error("`interface: ram` needs `implements: poly_mult`")
    return interface == "ram"


def _optional(keys: Keys, key: str, parse_text: Callable[[str], Parsed]) -> Parsed | None:
    return keys[key].parsed(key, parse_text) if key in keys else None


def _number(keys: Keys, key: str, *, default: int, most: int) -> int:
    parameter = Parameter(name=key, description="", default=default, choices=(), bounds=(1, most))
    value: Value = _optional(keys, key, parameter.parse)
    return int(value or default)


def _declared_parameters(node: Node | None, reserved: Collection[str]) -> list[_Declared]:
    if node is None:
        return []
    parameters = []
    for entry in node.entries("parameters"):
        name = entry.key.parsed("a parameter", partial(_parameter_name, reserved))
        items: dict[int | str, Node] = {}
        for item in entry.value.items(name):
            items.setdefault(item.parsed(name, partial(_value, name)), item)
        parameters.append(_Declared(name=name, key=entry.key, items=items))
    return parameters


def _parameter_name(reserved: Collection[str], text: str) -> str:
    name = folded(_identifier(text))
    if name in (*reserved, "hqc", *OwnDesign.__class_vars__) or hasattr(OwnDesign, name):
        raise InputError(f"{name} cannot be a parameter's name: we use it ourselves")
    return name


def _value(parameter: str, text: str) -> int | str:
    if parameter == "level":
        return _level_named(text)
    if parameter == "revision":
        return _revision_named(text)
    number = whole_number(text)
    return text.strip() if number is None else number


def _check_numbers(parameter: _Declared, name_in_module: str) -> None:
    """Refuse text for a numeric parameter: Verilog would take its character codes for a number."""
    for value, item in parameter.items.items():
        if not is_number(value):
            raise item.error(
                f"{excerpt(str(value))} is not a number, but the default of {name_in_module} is; "
                "write a number such as 240, 0xF0 or 8'hF0"
            )


def _spellings(parameters: list[_Declared]) -> dict[tuple[str, int], str]:
    """Keep each literal such as 8'hF0 as it is: a parameter with no type takes on its size."""
    spellings = {}
    for parameter in parameters:
        for value, item in parameter.items.items():
            text = item.text(parameter.name).strip()
            if isinstance(value, int) and "'" in text and not text.startswith("-"):
                spellings[parameter.name, value] = text
    return spellings


def _names_in_templates(sources: Mapping[str, str]) -> set[str]:
    names = set()
    for file, text in sources.items():
        if file.endswith(TEMPLATE_SUFFIX):
            names |= {word for _, kind, word in jinja2.Environment().lex(text) if kind == "name"}
    return names


def _identifier(text: str) -> str:
    name = text.replace("-", "_")
    if not _IDENTIFIER.fullmatch(name):
        raise InputError(f"{excerpt(text)} must be letters, digits and underscores")
    return name


def _simulator_named(text: str) -> str:
    return choose("simulator", text, ("icarus", "verilator"))


def _level_named(text: str) -> int:
    return kem(f"hqc-{text.strip()}").level


def _revision_named(text: str) -> str:
    return kem("hqc-1", text).revision

"""Reads a config, and checks all of it before any work starts."""

import itertools
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from hqcdse.base.errors import InputError, choose, folded, unknown_name
from hqcdse.base.files import data_folder
from hqcdse.base.python_tree import python_tree
from hqcdse.base.subject import Value
from hqcdse.base.yaml_tree import Entry, Node, NodeKind, read_yaml
from hqcdse.designs.design import Design
from hqcdse.designs.registry import DESIGNS, find_design
from hqcdse.designs.user.description import DESCRIPTION, load_own_design
from hqcdse.designs.user.design import OwnDesign
from hqcdse.designs.user.in_core import means_ours, with_own_blocks
from hqcdse.explore.search.goal import Goal
from hqcdse.explore.search.settings import SEARCH_KEYS, read_goal
from hqcdse.flows.flow import Flow
from hqcdse.flows.registry import flows_by_key, flows_for
from hqcdse.flows.settings import UserFile
from hqcdse.results.metrics import METRICS
from hqcdse.results.row import COLUMNS

MAX_POINTS = 100_000
MAPPING_NAME = "sweep"  # of a config that is no file

_COMMON_KEYS = ("design", "flow", "preset", "parameters")  # each flow adds keys of its own

Parsed = TypeVar("Parsed")
ConfigSource = str | PathLike[str] | Mapping[str, object]
Keys = dict[str, Node]
Load = Callable[[Path], type[OwnDesign]]  # from the path that a config gives


@dataclass(frozen=True, kw_only=True)
class Grid:
    """One sweep of a config: every combination of a preset, the settings and the parameters."""

    place: str  # where it is written, as "file:line"
    design: type[Design]
    flow: Flow[Any]
    settings: dict[str, list[Any]]  # the values of each of the flow's keys
    presets: list[str | None]
    axes: dict[str, list[Value]]  # the values of each parameter that the config names

    @property
    def size(self) -> int:
        """The number of combinations, legal or not."""
        lists = [self.presets, *self.settings.values(), *self.axes.values()]
        return math.prod(len(values) for values in lists)


@dataclass(frozen=True, kw_only=True)
class Config:
    """The sweeps of one file, and the search among their points."""

    name: str
    grids: list[Grid]
    goal: Goal


def packaged_configs() -> dict[str, Path]:
    """Return the configs that come with hqcdse, by name."""
    folder = data_folder("configs")
    paths = [*sorted(folder.glob("*.yaml")), *sorted(folder.glob("papers/*.yaml"))]
    return {path.stem: path for path in paths}


def load_config(
    source: ConfigSource,
    flow: str | None = None,
    *,
    metrics: Mapping[str, object] | None = None,
    **search: object,
) -> Config:
    """Read a mapping, a file, or the packaged config of that name.

    `flow`, and any of `strategy`, `budget` and `seed`, override those in the config. `metrics`
    come after the config's own.
    """
    if isinstance(source, Mapping):
        root = python_tree(source, "config")
        return read_config(root, Path(MAPPING_NAME), flow, metrics=metrics, **search)
    if not isinstance(source, str | PathLike):
        raise InputError(f"a config is a mapping or a file, not a {type(source).__name__}")
    path = locate(Path(source), packaged_configs())
    return read_config(read_yaml(path), path, flow, metrics=metrics, **search)


def read_config(
    root: Node,
    path: Path,
    flow: str | None = None,
    *,
    metrics: Mapping[str, object] | None = None,
    **search: object,
) -> Config:
    """Read a config's tree. It is named after `path`, and its own paths start from there."""
    keys = _by_key(root, "a config", known=(*_sweep_keys(), "sweeps", *SEARCH_KEYS))

    goal_keys = {key: keys.pop(key) for key in SEARCH_KEYS if key in keys}
    for key, value in search.items():
        if value is not None:
            goal_keys[key] = Node.scalar(f"--{key}", str(value))
    if metrics:
        own = goal_keys["metrics"].entries("metrics") if "metrics" in goal_keys else []
        added = python_tree(metrics, "metrics").entries("metrics")
        goal_keys["metrics"] = Node("metrics", [*own, *added], NodeKind.MAPPING)

    load = cache(partial(_own_design, path.parent))
    # A user cannot put a file beside a packaged config, so that looks in the working folder.
    folder = Path() if path in packaged_configs().values() else path.parent
    grids = []
    for node, sweep in _sweeps(root, keys):
        if "design" not in sweep:
            raise node.error(f"a sweep needs `design:`, one of {', '.join(DESIGNS)}")
        design = sweep["design"].parsed("design", partial(_design_named, path.parent, load))
        for variant, entries in _variants(design, sweep, load):
            grids.append(_grid(node, sweep, variant, entries, flow, folder))
    size = sum(grid.size for grid in grids)
    if size > MAX_POINTS:
        largest = max(grids, key=lambda grid: grid.size)
        raise InputError(f"{largest.place}: {size:,} points, and the limit is {MAX_POINTS:,}")

    goal = read_goal(
        goal_keys,
        [grid.design for grid in grids],
        flow_figures=[figure for grid in grids for figure in grid.flow.figures],
        settings=[name for grid in grids for name in grid.settings],
    )
    return Config(name=path.stem, grids=grids, goal=goal)


def single_point(name: str, given: Mapping[str, object], preset: str | None) -> Design:
    """Make one point of one of our designs, from names and values as a user typed them."""
    design = find_design(name)
    paths = {
        folded(key): str(value)
        for key, value in given.items()
        if folded(key) in design.folder_parameters
    }
    values = {key: value for key, value in given.items() if folded(key) not in paths}
    return with_own_blocks(design, paths, partial(_own_design, Path())).from_text(values, preset)


def locate(path: Path, configs: dict[str, Path]) -> Path:
    """Return the file at a path or, if there is none, the one of `configs` that has that name."""
    if path.exists() and not path.is_dir():
        return path
    by_folded_name = {folded(name): file for name, file in configs.items()}
    name = folded(path.as_posix()).removeprefix("papers/")
    if name in by_folded_name:
        return by_folded_name[name]
    if path.is_dir():
        raise InputError(f"{path}: is a folder; name a YAML file or a packaged config")
    nearest = unknown_name("packaged config", path.name, configs)
    raise InputError(f"{path}: no such file, and {nearest}")


def _sweep_keys() -> tuple[str, ...]:
    return (*_COMMON_KEYS, *flows_by_key())


def _sweeps(root: Node, keys: Keys) -> list[tuple[Node, Keys]]:
    """List each entry of `sweeps:` with its keys. Without that key, the whole file is one sweep."""
    if "sweeps" not in keys:
        return [(root, keys)]
    for key, node in keys.items():
        if key != "sweeps":
            raise node.error(f"`{key}` belongs inside an entry of `sweeps:`")
    entries = keys["sweeps"].items("sweeps")
    return [(node, _by_key(node, "a sweep", known=_sweep_keys())) for node in entries]


def _own_design(folder: Path, path: Path) -> type[OwnDesign]:
    return load_own_design(folder / path, reserved=(*COLUMNS, *METRICS))


def _variants(
    design: type[Design], keys: Keys, load: Load
) -> Iterator[tuple[type[Design], list[Entry]]]:
    """Yield the design with each choice of own parts, and its entries of `parameters`."""
    entries = keys["parameters"].entries("parameters") if "parameters" in keys else []
    by_name = {folded(entry.key.text("a key")): entry for entry in entries}
    choices = {
        name: _values(entry.value, name, str)
        for name, entry in by_name.items()
        if name in design.folder_parameters
    }
    for chosen in itertools.product(*choices.values()):
        paths = dict(zip(choices, chosen, strict=True))
        try:
            variant = with_own_blocks(design, paths, load)
        except InputError as error:
            raise keys["parameters"].error(str(error)) from None
        # The parameters of an own part mean nothing to a variant that has our part instead.
        unused = tuple(f"{name}." for name, path in paths.items() if means_ours(path))
        names = [(entry, folded(entry.key.text("a key"))) for entry in entries]
        yield (
            variant,
            [entry for entry, name in names if name not in paths and not name.startswith(unused)],
        )


def _design_named(folder: Path, load: Load, name: str) -> type[Design]:
    """Return one of our designs, or else the user's own at a path from the config's folder."""
    # As a path, an empty name is the config's own folder, which may well be a design.
    if not name and not (folder / DESCRIPTION).exists():
        raise InputError(f"`design:` is empty; name a folder, or one of {', '.join(DESIGNS)}")
    if folded(name) in DESIGNS:
        return find_design(name)
    looks_like_a_path = re.search(r"[/\\]", name)
    if looks_like_a_path or (folder / name).exists():
        return load(Path(name))
    return find_design(name)


def _grid(
    node: Node,
    keys: Keys,
    design: type[Design],
    parameters: list[Entry],
    flow_override: str | None,
    folder: Path,
) -> Grid:
    flows = flows_for(design.source_kind)
    flow_named = partial(choose, f"{design.name} flow", known=flows)
    flow = next(iter(flows.values()))
    if "flow" in keys:
        flow = flows[keys["flow"].parsed("flow", flow_named)]
    flow_keys = {key: value for key, value in keys.items() if key not in _COMMON_KEYS}
    if flow_override and flow_named(flow_override) != flow.name:
        flow = flows[flow_named(flow_override)]
        flow_keys = {}  # they were meant for the flow that the config names

    presets: list[str | None] = [None]
    if "preset" in keys:
        presets = [*_values(keys["preset"], "preset", design.preset_name)]

    axes = {}
    for entry in parameters:
        parameter = entry.key.parsed("a key", design.parameter)
        axes[parameter.name] = _values(entry.value, parameter.name, parameter.parse)

    return Grid(
        place=node.place,
        design=design,
        flow=flow,
        settings=_settings(node, flow, flow_keys, folder),
        presets=presets,
        axes=axes,
    )


def _settings(sweep: Node, flow: Flow[Any], keys: Keys, folder: Path) -> dict[str, list[Any]]:
    """Return the values of each of a flow's keys: those that are given, or else its default.

    The path of a file starts from `folder`.
    """
    fields = flow.Settings.model_fields
    for key, node in keys.items():
        if key not in fields:
            owners = " or ".join(flows_by_key()[key])
            cause = flow.advice.get(key, f"`{key}` is for the flow {owners}, not {flow.name}")
            raise node.error(cause)

    settings: dict[str, list[Any]] = {}
    for key, field in fields.items():
        if key in keys:
            parse = partial(flow.Settings.parse, key)
            if field.annotation is UserFile:
                parse = partial(UserFile.find, folder=folder, place=keys[key].place)
            settings[key] = _values(keys[key], key, parse)
        elif field.is_required():
            raise sweep.error(f"the flow {flow.name} needs `{key}:`, {field.description}")
        else:
            settings[key] = [field.default]
    return settings


def _by_key(node: Node, what: str, *, known: Iterable[str]) -> Keys:
    """Return a mapping's values under the proper spellings of their keys."""

    def key_name(text: str) -> str:
        if any(folded(text) in design.parameters() for design in DESIGNS.values()):
            raise InputError(f"`{text}` belongs under `parameters:`, indented")
        return choose("key", text, known)

    return {entry.key.parsed("a key", key_name): entry.value for entry in node.entries(what)}


def _values(node: Node, what: str, parse: Callable[[str], Parsed]) -> list[Parsed]:
    """Parse a single value or a list of them, and leave out any that are repeated."""
    parsed = [item.parsed(what, parse) for item in node.items(what)]
    return list(dict.fromkeys(parsed))

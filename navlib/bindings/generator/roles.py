"""What each member and parameter of the C API is for, as a language with lists and exceptions sees it.

The Python and JavaScript layers are both written from this. It goes by the headers' habits of naming, and fails on
what follows none.
"""

import re
from dataclasses import dataclass
from typing import Literal

import c_api

API = c_api.read()
ENUMS = {each.name: each for each in API.enums}
STRUCTS = {each.name: each for each in API.structs}
CONSTANTS = {each.name: each.value for each in API.constants}
TEXT = c_api.Type("char", 1, True)

# Each language has its own form for these.
HAND_WRITTEN = {"NavlibCell", "NavlibPoint"}
# These also carry a designer's properties, which C reads and writes by other calls.
OBJECTS = {"NavlibMarker", "NavlibLink", "NavlibDoor", "NavlibZone"}
# Members of settings that the binding fills from other arguments, so they are no options.
FILLED = {"goal_kind", "start", "goal", "goals", "goal_tag", "goal_zone", "is_goal", "starts", "budget", "sources",
          "grid"}
# C's names that would mislead or clash.
NAMES = {"List": "ListName", "Status": "ErrorCode", "Memory": "MemoryUse", "WorldDef": "WorldOptions",
         "PathRequest": "PathOptions", "RangeRequest": "RangeOptions", "FieldRequest": "FieldOptions"}

Default = bool | int | float | str | tuple[int, ...]
# The members that a game may leave out of a record.
DEFAULTS: dict[str, dict[str, Default]] = {
    "NavlibRect": {"floor": 0},
    "NavlibGrid": {"cell_size": (1, 1), "origin": (0, 0), "floors": 1, "shape": "square", "projection": "orthogonal",
                   "y_up": False, "hex_side": 0.5},
    "NavlibTerrain": {"cost": 1},
    "NavlibLayer": {"weight": 1},
    "NavlibProfile": {"size": 1, "moves": "eight", "corners": "never", "turn_cost": 0, "wall_cost": 0,
                      "wall_range": 1},
    "NavlibLink": {"cost": 1, "profiles": 0xFFFFFFFF},
    "NavlibDoor": {"cells": (), "open": True, "edges": (), "barred_profiles": 0},
    "NavlibPatrol": {"looped": False},
}


@dataclass(frozen=True)
class Member:
    name: str
    kind: str  # Its C type or that of its items. Also "text", "address", and "side" for a direction in a byte.
    doc: str
    count: str | None = None  # For a list, the member that counts it.
    shares_count: bool = False  # The count is an earlier list's, and this one is as long or is left out.
    length: int | None = None  # For an array inside the struct.


Role = Literal["given", "pointed", "listed", "answer", "found", "buffer", "capacity", "count"]


@dataclass(frozen=True)
class Parameter:
    """
    given: a value. pointed: a struct, through a pointer. listed: a pointer, and then a count.
    answer: a place for a value, which holds one only if any `found` says so.
    buffer: a place for `capacity` values, of which `count` are written, or all if there is no count.
    """

    name: str
    role: Role
    kind: str


def short_name(name: str) -> str:
    short = name.removeprefix("Navlib")
    return NAMES.get(short, short)


def choices(enum: c_api.Enum) -> dict[str, c_api.Constant]:
    """By the word that stands for each, such as "start-blocked"."""
    prefix = c_api.prefix_of(enum)
    return {"-".join(c_api.words(each.name.removeprefix(prefix).removeprefix("ERROR_"))): each
            for each in enum.constants}


def plain_doc(doc: str, none: str) -> str:
    """Puts the binding's words for C's constants."""
    words = {each.name: f'"{word}"' for enum in API.enums for word, each in choices(enum).items()}
    words |= {"NAVLIB_NONE": none, "INFINITY": "infinite", "UINT32_MAX": "0xFFFFFFFF"}
    return re.sub(r"`(\w+)`", lambda match: words.get(match[1], match[0]), doc).replace("NULL", "Left out")


def defaults_function(struct: c_api.Struct) -> str | None:
    """For settings, the function that they must come from."""
    is_settings = struct.members[0].name == "struct_size"
    return "_".join(["navlib_default", *c_api.words(struct.name)[1:]]) if is_settings else None


def _kind(given: c_api.Type) -> str:
    if given.name == "char":
        return "text"
    return "uint8_t" if given.name == "void" else given.name


def _member(struct: c_api.Struct, item: c_api.Variable) -> Member:
    if item.length:
        return Member(item.name, item.type.name, item.doc, length=CONSTANTS[item.length])
    if not item.type.pointers or item.type == TEXT:
        return Member(item.name, "side" if item.type.name == "uint8_t" and item.name == "side" else _kind(item.type),
                      item.doc)
    if not item.type.const:
        return Member(item.name, "address", item.doc)
    shares = item.name.endswith("_costs")
    count = re.sub(r"(_cost)?s$", "", re.sub(r"ies$", "y", item.name)) + "_count"
    if all(each.name != count for each in struct.members):
        raise ValueError(f"nothing counts {struct.name}.{item.name}")
    return Member(item.name, item.type.name, item.doc, count, shares)


def members(struct: c_api.Struct) -> list[Member]:
    """Without the counts of its lists and its own size."""
    found = [_member(struct, each) for each in struct.members]
    return [each for each in found if each.name not in {"struct_size", *(other.count for other in found)}]


def options(struct: c_api.Struct) -> list[Member]:
    return [each for each in members(struct) if each.name not in FILLED and each.kind != "address"]


def structs() -> list[c_api.Struct]:
    """Each comes after those that it holds."""
    ordered: dict[str, c_api.Struct] = {}

    def add(name: str) -> None:
        if name in STRUCTS and name not in HAND_WRITTEN:
            for each in STRUCTS[name].members:
                add(each.type.name)
            ordered.setdefault(name, STRUCTS[name])

    for name in STRUCTS:
        add(name)
    return list(ordered.values())


def _role(item: c_api.Variable, following: str, has_buffer: bool) -> Role:
    if item.name == "capacity":
        return "capacity"
    if not item.type.pointers or item.type == TEXT or (item.type.name in API.handles and item.type.pointers == 1):
        return "given"
    if item.type.const and item.type.pointers == 1:
        return "listed" if re.fullmatch(r"(\w+_)?count|size", following) else "pointed"
    if item.name == "found":
        return "found"
    if has_buffer and item.name in ("count", "size"):
        return "count"
    return "buffer" if has_buffer and item.name.endswith("s") else "answer"


def parameters(function: c_api.Function) -> list[Parameter]:
    names = [each.name for each in function.parameters]
    found = [Parameter(item.name, "given", "address") if item.type.name == "NavlibPath"  # It has its own buffer.
             else Parameter(item.name, _role(item, following, "capacity" in names), _kind(item.type))
             for item, following in zip(function.parameters, [*names[1:], ""])]
    return [each for at, each in enumerate(found) if at == 0 or found[at - 1].role != "listed"]


def inputs(function: c_api.Function) -> list[Parameter]:
    return [each for each in parameters(function) if each.role in ("given", "pointed", "listed")]


def outputs(function: c_api.Function) -> list[Parameter]:
    """For a function that gives no status, its result."""
    if function.result.name == "NavlibStatus":
        return [each for each in parameters(function) if each.role in ("answer", "buffer")]
    return [Parameter("", "answer", _kind(function.result))]


def may_find_nothing(function: c_api.Function) -> bool:
    return any(each.role == "found" for each in parameters(function))


def functions() -> list[c_api.Function]:
    """Without those that the handles, the settings and the errors call by themselves."""
    own = {"navlib_last_error", "navlib_needed_capacity", *API.handles.values()}
    return [each for each in API.functions if each.name not in own and not each.name.startswith("navlib_default_")]

"""Writes python/navlib/_raw.py from the C headers: navlib's types, and a typed function for each C function."""

import keyword
import textwrap
from pathlib import Path

import c_api
import roles

OUTPUT = Path(__file__).resolve().parents[1] / "python" / "navlib" / "_raw.py"

START = '''\
# Written by navlib/bindings/generator/python.py, from the C headers. Do not edit.
import ctypes
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypedDict

from . import _codecs as c
from ._binder import bind
from ._codecs import Buffer, Cell, CellLike, Point, PointLike
from ._library import Handle
'''

# For each kind: its codec, and its type.
PLAIN = {"bool": ("c.BOOL", "bool"), "uint8_t": ("c.UINT8", "int"), "int32_t": ("c.INT32", "int"),
         "uint32_t": ("c.UINT32", "int"), "uint64_t": ("c.UINT64", "int"), "float": ("c.FLOAT", "float"),
         "double": ("c.DOUBLE", "float"), "text": ("c.TEXT", "str"), "address": ("c.ADDRESS", "int"),
         "side": ("SIDE", "Direction"), "NavlibCell": ("c.CELL", "Cell"), "NavlibPoint": ("c.POINT", "Point")}
# Options that take names, which the binding looks up.
NAMED = {"doors": "Mapping[str, bool]", "profile": "str"}


def codec(kind: str) -> str:
    return PLAIN[kind][0] if kind in PLAIN else "_".join(c_api.words(roles.short_name(kind))).upper()


def answer_type(kind: str) -> str:
    if kind in roles.API.handles:
        return "Handle"
    return PLAIN[kind][1] if kind in PLAIN else roles.short_name(kind)


def given_type(kind: str) -> str:
    if kind in roles.STRUCTS and roles.defaults_function(roles.STRUCTS[kind]):
        return "Mapping[str, Any]"
    wider = {"NavlibCell": "CellLike", "NavlibPoint": "PointLike", "text": "str | None", "NavlibPlane": "Plane | int"}
    return wider.get(kind, answer_type(kind))


def field_name(name: str) -> str:
    return name + "_" if keyword.iskeyword(name) else name


def docstring(doc: str, none: str = "None", indent: str = "    ") -> list[str]:
    text = f'"""{roles.plain_doc(doc, none)} """'
    return textwrap.wrap(text, 116, initial_indent=indent, subsequent_indent=indent) if doc else []


def field(member: roles.Member, kind: str, default: str = "") -> list[str]:
    is_enum = member.kind in roles.ENUMS
    optional = " | None" if is_enum and "NAVLIB_NONE" in member.doc else ""
    hides = "  # type: ignore[assignment]" if hasattr(tuple, member.name) else ""
    return [f"    {field_name(member.name)}: {kind}{optional}{default}{hides}",
            *docstring(member.doc, "None" if is_enum else "-1")]


def enum(item: c_api.Enum) -> list[str]:
    choices = roles.choices(item)
    values = {word: each.value for word, each in choices.items()}
    meanings = [f'"{word}": {each.doc}' for word, each in choices.items() if each.doc]
    return [f"{answer_type(item.name)} = Literal{list(choices)}",
            *docstring(" ".join([item.doc, *meanings]).strip(), indent=""),
            f"{codec(item.name)} = c.Choice({values})"]


def options_class(item: c_api.Struct) -> list[str]:
    lines = [f"class {answer_type(item.name)}(TypedDict, total=False):"]
    for each in roles.options(item):
        kind = f"Iterable[{given_type(each.kind)}]" if each.count else given_type(each.kind)
        lines += field(each, NAMED.get(each.name, kind))
    return lines


def record_class(item: c_api.Struct) -> list[str]:
    lines = [f"class {answer_type(item.name)}(NamedTuple):", *docstring(item.doc)]
    defaults = roles.DEFAULTS.get(item.name, {})
    for each in roles.members(item):
        kind = f"Sequence[{answer_type(each.kind)}]" if each.count or each.length else answer_type(each.kind)
        lines += field(each, kind, f" = {defaults[each.name]!r}" if each.name in defaults else "")
    return lines + (["    properties: Mapping[str, str] = {}"] if item.name in roles.OBJECTS else [])


def member_codec(member: roles.Member) -> str:
    if member.count:
        return f"c.Listed({codec(member.kind)}, {member.count!r}, {member.shares_count})"
    return f"c.Array({codec(member.kind)}, {member.length})" if member.length else codec(member.kind)


def struct(item: c_api.Struct) -> list[str]:
    codecs = {each.name: member_codec(each) for each in roles.members(item)}
    layout = [f"    ({each.name!r}, {codecs.get(each.name, 'None')})," for each in item.members]
    if source := roles.defaults_function(item):
        return [*options_class(item), "", "", f"{codec(item.name)} = c.Settings({source!r}, [", *layout, "])"]
    if item.name == "NavlibPath":  # The binding has its own class.
        return ["PATH = c.Struct([", *layout, "])"]
    return [*record_class(item), "", "", f"{codec(item.name)} = c.Record({answer_type(item.name)}, [", *layout, "])"]


def function(item: c_api.Function) -> str:
    given = [f"Iterable[{given_type(each.kind)}]" if each.role == "listed" else given_type(each.kind)
             for each in roles.inputs(item)]
    answers = [f"Buffer[{answer_type(each.kind)}]" if each.role == "buffer" else answer_type(each.kind)
               for each in roles.outputs(item)]
    result = f"tuple[{', '.join(answers)}]" if len(answers) > 1 else answers[0] if answers else "None"
    result += " | None" if roles.may_find_nothing(item) else ""
    uses = [f"({each.role!r}, {codec(each.kind)})" for each in roles.parameters(item)]
    parts = ["ERROR_CODE", repr(item.name), f"[{', '.join(uses)}]"]
    if item.result.name != "NavlibStatus":
        parts.append(codec(roles.outputs(item)[0].kind))
    return f"{item.name.removeprefix('navlib_')}: Callable[[{', '.join(given)}], {result}] = bind({', '.join(parts)})"


def text() -> str:
    blocks = [enum(each) for each in roles.API.enums]
    blocks.append(["SIDE = c.Choice(DIRECTION.values, ctypes.c_uint8)"])
    blocks.append([f"{codec(name)} = c.Owned({destroy!r}, is_shared={name == 'NavlibMap'})"
                   for name, destroy in roles.API.handles.items()])
    blocks += [struct(each) for each in roles.structs()]
    blocks.append([function(each) for each in roles.functions()])
    blocks.append([f"{name.removeprefix('NAVLIB_')} = {value}" for name, value in roles.CONSTANTS.items()])
    return "\n\n\n".join([START.strip(), *("\n".join(each) for each in blocks)]) + "\n"


if __name__ == "__main__":
    OUTPUT.write_text(text(), encoding="utf-8", newline="\n")

"""Writes web/src/raw.g.ts from the C headers: navlib's types, and a typed function for each C function.

It prints the names that the WebAssembly module must export.
"""

import json
import re
from pathlib import Path

import c_api
import roles
from c_api import camel

OUTPUT = Path(__file__).resolve().parents[1] / "web" / "src" / "raw.g.ts"

START = """\
// Written by navlib/bindings/generator/web.py, from the C headers. Do not edit.
import { bind, type ShortBuffer } from './binder.js';
import * as c from './codecs.js';
import type { Cell, CellLike, Point, PointLike } from './codecs.js';
import type { Handle } from './handle.js';"""

# For each kind: its codec, its type, and its size in WebAssembly, which is also its alignment.
PLAIN = {"bool": ("c.bool", "boolean", 1), "uint8_t": ("c.uint8", "number", 1), "int32_t": ("c.int32", "number", 4),
         "uint32_t": ("c.uint32", "number", 4), "uint64_t": ("c.uint64", "number", 8),
         "float": ("c.float", "number", 4), "double": ("c.double", "number", 8), "text": ("c.text", "string", 4),
         "address": ("c.int32", "number", 4), "side": ("sideCodec", "Direction", 1), "hash": ("c.hash", "bigint", 8)}
TYPED_ARRAYS = {"uint8_t": "Uint8Array<ArrayBuffer>", "float": "Float32Array", "double": "Float64Array"}
# Options that take names, which the binding looks up.
NAMED = {"doors": "Readonly<Record<string, boolean>>", "profile": "string"}


def codec(kind: str) -> str:
    if kind in roles.HAND_WRITTEN:
        return "c." + camel(roles.short_name(kind))
    return PLAIN[kind][0] if kind in PLAIN else camel(roles.short_name(kind)) + "Codec"


def answer_type(kind: str) -> str:
    if kind in roles.API.handles:
        return "Handle"
    return PLAIN[kind][1] if kind in PLAIN else roles.short_name(kind)


def given_type(kind: str) -> str:
    wider = {"NavlibCell": "CellLike", "NavlibPoint": "PointLike", "NavlibPlane": "Plane | c.LayerIndex"}
    return wider.get(kind, answer_type(kind) + ("Init" if kind in roles.STRUCTS else ""))


def layout(struct: c_api.Struct) -> tuple[dict[str, int], int, int]:
    """The members' offsets, the size and the alignment."""
    lengths = {each.name: each.length or 1 for each in roles.members(struct)}
    offsets, end, widest = {}, 0, 1
    for each in struct.members:
        if each.type.pointers or each.type.name in roles.ENUMS:
            size = alignment = 4
        elif each.type.name in PLAIN:
            size = alignment = PLAIN[each.type.name][2]
        else:
            _, size, alignment = layout(roles.STRUCTS[each.type.name])
        offsets[each.name] = end + -end % alignment
        end = offsets[each.name] + size * lengths.get(each.name, 1)
        widest = max(widest, alignment)
    return offsets, end + -end % widest, widest


def comment(doc: str, none: str = "null") -> list[str]:
    text = re.sub(r"`(\w+)`", lambda match: f"`{camel(match[1])}`", roles.plain_doc(doc, none))
    return [f"/** {text} */"] if doc else []


def kind_of(member: roles.Member) -> str:
    return "hash" if member.name.endswith("_hash") else member.kind


def field(member: roles.Member, kind: str, is_optional: bool) -> list[str]:
    is_enum = member.kind in roles.ENUMS
    kind += " | null" if is_enum and "NAVLIB_NONE" in member.doc else ""
    line = f"{camel(member.name)}?: {kind} | undefined;" if is_optional else f"{camel(member.name)}: {kind};"
    return [*comment(member.doc, "null" if is_enum else "-1"), line]


def given_field_type(member: roles.Member) -> str:
    return f"Iterable<{given_type(member.kind)}>" if member.count or member.length else given_type(kind_of(member))


def interface(name: str, doc: str, lines: list[str]) -> list[str]:
    return [*comment(doc), f"export interface {name} {{", *(f"    {each}" for each in lines), "}"]


def enum(item: c_api.Enum) -> list[str]:
    choices, name = roles.choices(item), answer_type(item.name)
    meanings = [f'"{word}": {each.doc}' for word, each in choices.items() if each.doc]
    values = json.dumps({word: each.value for word, each in choices.items()})
    return [*comment(" ".join([item.doc, *meanings]).strip()),
            f"export type {name} = {' | '.join(map(json.dumps, choices))};",
            f"const {codec(item.name)} = c.choice<{name}>({values});"]


def write(member: roles.Member, offsets: dict[str, int], value: str) -> str:
    at = f"at + {offsets[member.name]}"
    if member.count:
        verb = "writeBeside" if member.shares_count else "writeList"
        return f"c.{verb}({codec(member.kind)}, {at}, at + {offsets[member.count]}, {value});"
    return f"{codec(kind_of(member))}.write({at}, {value});"


def read(member: roles.Member, offsets: dict[str, int]) -> str:
    at = f"at + {offsets[member.name]}"
    if member.count:
        return f"c.readList({codec(member.kind)}, c.int32.read({at}), c.int32.read(at + {offsets[member.count]}))"
    if member.length:
        return f"c.readList({codec(member.kind)}, {at}, {member.length})"
    return f"{codec(kind_of(member))}.read({at})"


def settings(item: c_api.Struct, source: str) -> list[str]:
    (offsets, size, _), name, members = layout(item), answer_type(item.name), roles.members(item)
    options = roles.options(item)
    return [*interface(name, "", [line for each in options
                                  for line in field(each, NAMED.get(each.name, given_field_type(each)), True)]),
            *interface(f"{name}Init", "", [field(each, given_field_type(each), True)[-1] for each in members]),
            f"export const {camel(name)} = {json.dumps([camel(each.name) for each in options])} as const;",
            f"const {codec(item.name)} = c.settings<{name}Init>({size}, '{source}', (at, given) => {{",
            *(f"    if (given.{camel(each.name)} != null) {write(each, offsets, f'given.{camel(each.name)}')}"
              for each in members), "});"]


def record(item: c_api.Struct) -> list[str]:
    (offsets, size, _), name, members = layout(item), answer_type(item.name), roles.members(item)
    defaults = roles.DEFAULTS.get(item.name, {})
    has_properties = item.name in roles.OBJECTS
    answers = [line for each in members for line in
               field(each, answer_type(kind_of(each)) + ("[]" if each.count or each.length else ""), False)]
    given = [line for each in members for line in field(each, given_field_type(each), each.name in defaults)]
    values = {each.name: f"given.{camel(each.name)}" +
              (f" ?? {json.dumps(defaults[each.name])}" if each.name in defaults else "") for each in members}
    return [*interface(name, item.doc, answers + ["properties: Record<string, string>;"] * has_properties),
            *interface(f"{name}Init", item.doc, given + ["properties?: Record<string, string>;"] * has_properties),
            *[f"export const gridMembers = {json.dumps([camel(each.name) for each in members])};"] * (name == "Grid"),
            f"export const {codec(item.name)} = c.struct<{name}Init, {name}>({size}, (at, given) => {{",
            *(f"    {write(each, offsets, values[each.name])}" for each in members if not each.length),
            "}, at => ({", *(f"    {camel(each.name)}: {read(each, offsets)}," for each in members),
            *["    properties: {},"] * has_properties, "}));"]


def function(item: c_api.Function) -> str:
    def given(each: roles.Parameter) -> str:
        kind = "string | null" if each.kind == "text" else given_type(each.kind)
        return f"Iterable<{kind}>" if each.role == "listed" else kind

    nothing = "ShortBuffer | undefined" if any(each.kind == "address" for each in roles.inputs(item)) else "undefined"
    answers = [TYPED_ARRAYS.get(each.kind, answer_type(each.kind) + "[]") if each.role == "buffer"
               else answer_type(each.kind) for each in roles.outputs(item)]
    result = f"[{', '.join(answers)}]" if len(answers) > 1 else answers[0] if answers else nothing
    result += " | null" if roles.may_find_nothing(item) else ""
    uses = [f"['{each.role}', {codec(each.kind)}]" for each in roles.parameters(item)]
    parts = [codec("NavlibStatus"), f"'{item.name}'", f"[{', '.join(uses)}]"]
    if item.result.name != "NavlibStatus":
        parts.append(codec(roles.outputs(item)[0].kind))
    signature = f"[{', '.join(map(given, roles.inputs(item)))}], {result}"
    return f"export const {camel(item.name.removeprefix('navlib_'))} = bind<{signature}>({', '.join(parts)});"


def exports() -> list[str]:
    """WebAssembly has no files, and reading them would bring in the C++ streams."""
    return [each.name for each in roles.API.functions if each.name != "navlib_map_load_file"]


def text() -> str:
    blocks = [enum(each) for each in roles.API.enums]
    blocks.append(["const sideCodec = c.inOneByte(directionCodec);"])
    blocks.append([f"const {codec(name)} = c.owned('{destroy}');" for name, destroy in roles.API.handles.items()])
    for each in roles.structs():
        source = roles.defaults_function(each)
        blocks.append(settings(each, source) if source else record(each))
    blocks.append([function(each) for each in roles.functions() if each.name in exports()])
    blocks.append([f"export const {name.removeprefix('NAVLIB_')} = {value};"
                   for name, value in roles.CONSTANTS.items()])
    return "\n\n".join([START, *("\n".join(each) for each in blocks)]) + "\n"


if __name__ == "__main__":
    OUTPUT.write_text(text(), encoding="utf-8", newline="\n")
    print("\n".join(f"_{name}" for name in ["malloc", "free", *exports()]))

"""A model of navlib's C headers, from which each binding's raw layer is written.

The headers keep to a few forms of declaration. Any other form is an error here, so none is left out unseen.
"""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

HEADERS = Path(__file__).resolve().parents[2] / "include" / "navlib" / "c"


@dataclass(frozen=True)
class Type:
    name: str  # Without "const" or "*", such as "int32_t" or "NavlibCell".
    pointers: int
    const: bool


@dataclass(frozen=True)
class Variable:
    """A parameter, or a member of a struct."""

    name: str
    type: Type
    length: str | None = None  # For an array, the constant that gives its length.
    doc: str = ""


@dataclass(frozen=True)
class Function:
    name: str
    result: Type
    parameters: list[Variable]
    doc: str


@dataclass(frozen=True)
class Struct:
    name: str
    members: list[Variable]
    doc: str


@dataclass(frozen=True)
class Constant:
    name: str
    value: int
    doc: str


@dataclass(frozen=True)
class Enum:
    """An int32_t with named values. It may hold others, such as NAVLIB_NONE."""

    name: str
    constants: list[Constant]
    doc: str


@dataclass
class Api:
    handles: dict[str, str] = field(default_factory=dict)  # Each opaque type, and the function that frees it.
    constants: list[Constant] = field(default_factory=list)  # Those of no enum.
    enums: list[Enum] = field(default_factory=list)
    structs: list[Struct] = field(default_factory=list)
    callbacks: list[Function] = field(default_factory=list)  # Types of function, used through a pointer.
    functions: list[Function] = field(default_factory=list)


def _items(text: str, item: str) -> list[tuple[str, str]]:
    """Splits text into matches of `item`, each with the `///` lines before it and the `///<` after it."""
    pattern = re.compile(rf"\s*((?:///(?!<).*\n\s*)*)((?!/){item})((?:\s*///<.*)*)")
    found = []
    at = 0
    while text[at:].strip():
        match = pattern.match(text, at)
        if not match:
            raise ValueError(f"cannot read: {text[at:at + 80].strip()}")
        doc = re.sub(r"///<?", "", f"{match[1]} {match[3]}")
        found.append((match[2].strip(), " ".join(doc.split())))
        at = match.end()
    return found


def _whole(pattern: str, text: str) -> re.Match[str]:
    match = re.fullmatch(pattern, text.strip(), re.DOTALL)
    if not match:
        raise ValueError(f"cannot read: {text}")
    return match


def _variables(declaration: str, doc: str = "") -> list[Variable]:
    """Reads such as `const char* name`, `int32_t x, y` or `double layers[NAVLIB_MAX_LAYERS]`."""
    const, name, stars, names = _whole(r"(const\s+)?(\w+)(\**)\s+([^;]+);?", declaration).groups()
    declarators = [_whole(r"(\w+)(?:\[(\w+)\])?", each) for each in names.split(",")]
    return [Variable(each[1], Type(name, len(stars), bool(const)), each[2], doc) for each in declarators]


def _function(declaration: str, doc: str) -> Function:
    start, parameters = _whole(r"([^(]+)\((.*)\);", declaration).groups()
    [head] = _variables(start)
    given = [] if parameters == "void" else parameters.split(",")
    return Function(head.name, head.type, [_variables(each)[0] for each in given], doc)


def _constants(body: str, doc: str = "") -> list[Constant]:
    constants: list[Constant] = []
    for text, own_doc in _items(body, r"\w+(?: = -?\d+)?,?"):
        name, _, value = text.rstrip(",").partition(" = ")
        following = constants[-1].value + 1 if constants else 0
        constants.append(Constant(name, int(value) if value else following, own_doc or doc))
    return constants


def _add(api: Api, declaration: str, doc: str) -> None:
    if match := re.fullmatch(r"typedef struct (\w+) \1;", declaration):
        api.handles[match[1]] = "_".join(words(match[1]) + ["destroy"])
    elif match := re.fullmatch(r"typedef struct (\w+) \{(.*)\} \1;", declaration, re.DOTALL):
        members = [each for item in _items(match[2], r"[^;]+;") for each in _variables(*item)]
        api.structs.append(Struct(match[1], members, doc))
    elif match := re.fullmatch(r"typedef int32_t (\w+);\s*enum \{(.*)\};", declaration, re.DOTALL):
        api.enums.append(Enum(match[1], _constants(match[2]), doc))
    elif match := re.fullmatch(r"enum \{(.*)\};", declaration, re.DOTALL):
        api.constants += _constants(match[1], doc)
    else:
        kind, rest = _whole(r"(typedef|NAVLIB_API)\s(.*)", declaration).groups()
        (api.callbacks if kind == "typedef" else api.functions).append(_function(rest, doc))


def words(name: str) -> list[str]:
    """The parts of a name in any case, in lower case."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower().split("_")


def camel(name: str) -> str:
    first, *rest = words(name)
    return first + "".join(each.capitalize() for each in rest)


def prefix_of(enum: Enum) -> str:
    """The whole words that all its constants start with, such as "NAVLIB_PATH_"."""
    return re.sub(r"[^_]*$", "", os.path.commonprefix([each.name for each in enum.constants]))


def read(folder: Path = HEADERS) -> Api:
    api = Api()
    for header in sorted(folder.glob("*.h")):
        text = header.read_text(encoding="utf-8")
        body = _whole(r'.*extern "C" \{\n#endif(.*)#ifdef __cplusplus.*', text)[1]
        body = re.sub(r"(?m)^\s*//(?!/).*", "", body)
        for declaration, doc in _items(body, r"(?:typedef int32_t \w+;)?[^;{]*(?:\{[^}]*\}[^;]*)?;"):
            _add(api, declaration, doc)
    return api

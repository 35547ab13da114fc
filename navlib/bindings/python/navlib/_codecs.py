"""How each kind of value passes between Python and C. _raw.py says which to use where."""

from __future__ import annotations

import ctypes
import operator
import struct
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar, Union

from ._library import Handle, InvalidArgumentError, library

if TYPE_CHECKING:
    from numpy.typing import NDArray

Cell = tuple[int, ...]
"""(x, y) or, on a map with floors, (x, y, floor)."""
Point = tuple[float, float]
"""A position in the game's own units."""
CellLike = Union[Sequence[int], "NDArray[Any]"]
PointLike = Union[Sequence[float], "NDArray[Any]"]
Kept = list[object]
"""What pointers lead to. It must last until the call ends."""
T = TypeVar("T")


class Codec:
    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype
        self.size = ctypes.sizeof(ctype)

    def to_c(self, value: Any, kept: Kept) -> Any:
        return value

    def from_c(self, raw: Any, axes: int) -> Any:
        return raw

    def pack(self, values: Any, kept: Kept) -> tuple[int, int]:
        """The address and the length of a copy that C can read."""
        data: bytes
        if hasattr(values, "__array__"):
            from . import _arrays
            data = _arrays.to_bytes(self, values)
        elif self is UINT8 and isinstance(values, bytes):
            data = values
        else:
            items = [self.to_c(each, kept) for each in values]
            kept.append(items)
            data = bytes((self.ctype * len(items))(*items))
        kept.append(data)
        return ctypes.cast(ctypes.c_char_p(data), ctypes.c_void_p).value or 0, INT32.to_c(len(data) // self.size, kept)

    def unpack(self, data: bytearray, axes: int) -> list[Any]:
        return [self.from_c(each, axes) for each in (self.ctype * (len(data) // self.size)).from_buffer(data)]


class Buffer(Generic[T]):
    """The items that a call wrote."""

    def __init__(self, codec: Codec, data: bytearray, axes: int) -> None:
        self.codec, self.data, self.axes = codec, data, axes

    def items(self) -> list[T]:
        return self.codec.unpack(self.data, self.axes)

    def cells(self) -> list[Cell]:
        """The cell that each item starts with."""
        return list(struct.iter_unpack(f"{self.axes}i{self.codec.size - 4 * self.axes}x", self.data))

    def numbers(self, member: str) -> list[Any]:
        place, code = getattr(self.codec.ctype, member), dict(self.codec.ctype._fields_)[member]._type_
        return memoryview(self.data).cast(code)[place.offset // place.size::self.codec.size // place.size].tolist()

    def array(self) -> Any:
        """Structs give a record array."""
        from . import _arrays
        return _arrays.from_bytes(self.codec, self.data, self.axes)


class Integer(Codec):
    def to_c(self, value: Any, kept: Kept) -> int:
        number = operator.index(value)
        if self.ctype(number).value != number:  # ctypes would wrap it round.
            raise InvalidArgumentError(f"{number} is out of range")
        return number


class Real(Codec):
    def to_c(self, value: Any, kept: Kept) -> Any:
        return self.ctype(value).value


class Flag(Codec):
    def to_c(self, value: Any, kept: Kept) -> bool:
        return bool(value)


class Text(Codec):
    def to_c(self, value: Any, kept: Kept) -> bytes | None:
        if value is None:
            return None
        if not isinstance(value, str):
            raise TypeError(f"a name is a str, not {value!r}")
        if "\0" in value:
            raise InvalidArgumentError(f"{value!r} holds a null character")
        return value.encode(errors="surrogateescape")

    def from_c(self, raw: bytes, axes: int) -> str:
        return raw.decode()


class Choice(Codec):
    """An enum, as words. None is C's NAVLIB_NONE."""

    def __init__(self, values: dict[str, int], ctype: Any = ctypes.c_int32) -> None:
        super().__init__(ctype)
        self.values = values
        self.words = {value: word for word, value in values.items()}

    def to_c(self, value: Any, kept: Kept) -> int:
        if value is None:
            return -1
        if value in self.values:
            return self.values[value]
        if isinstance(value, LayerIndex):
            return value
        raise InvalidArgumentError(f"{value!r} is none of {', '.join(map(repr, self.values))}")

    def from_c(self, raw: int, axes: int) -> str | None:
        return self.words.get(raw)


class LayerIndex(int):
    """Names a cost layer's plane. The other planes have words, and negative numbers."""

    @staticmethod
    def of(index: int) -> LayerIndex:
        if index < 0:
            raise InvalidArgumentError(f"there is no layer {index}")
        return LayerIndex(index)


class Owned(Codec):
    def __init__(self, destroy: str, is_shared: bool) -> None:
        super().__init__(ctypes.c_void_p)
        self.destroy = library[destroy]
        self.destroy.argtypes, self.destroy.restype = [ctypes.c_void_p], None
        self.is_shared = is_shared

    def to_c(self, value: Handle, kept: Kept) -> int:
        return value.address

    def from_c(self, raw: int, axes: int) -> Handle:
        return Handle(raw, self.destroy, self.is_shared, axes)


class Array(Codec):
    def __init__(self, item: Codec, length: int) -> None:
        super().__init__(item.ctype * length)

    def from_c(self, raw: Any, axes: int) -> list[Any]:
        return list(raw)


class Listed(Codec):
    """A member that points to items, and the name of the one that counts them."""

    def __init__(self, item: Codec, count: str, shares_count: bool) -> None:
        super().__init__(ctypes.c_void_p)
        self.item, self.count, self.shares_count = item, count, shares_count

    def read(self, owner: Any, name: str, axes: int) -> list[Any]:
        data = ctypes.string_at(getattr(owner, name), getattr(owner, self.count) * self.item.size)
        return self.item.unpack(bytearray(data), axes)

    def write(self, owner: Any, name: str, values: Any, kept: Kept) -> None:
        address, length = self.item.pack(values, kept)
        if self.shares_count and length != getattr(owner, self.count):
            raise InvalidArgumentError(f"{name} has {length} items, for {getattr(owner, self.count)} cells")
        setattr(owner, name, address)
        setattr(owner, self.count, length)


Layout = Sequence[tuple[str, Union[Codec, None]]]
"""A struct's members. One with no codec is a count, which Python does not see."""


class Struct(Codec):
    def __init__(self, layout: Layout) -> None:
        fields = [(name, (codec or INT32).ctype) for name, codec in layout]
        super().__init__(type("Struct", (ctypes.Structure,), {"_fields_": fields}))
        self.members = {name: codec for name, codec in layout if codec}

    def fill(self, raw: Any, values: Iterable[tuple[str, Any]], kept: Kept) -> Any:
        for name, value in values:
            codec = self.members[name]
            if isinstance(codec, Listed):
                codec.write(raw, name, value, kept)
            else:
                setattr(raw, name, codec.to_c(value, kept))
        return raw


class Record(Struct):
    """A struct, as a named tuple."""

    def __init__(self, make: Callable[..., tuple[Any, ...]], layout: Layout) -> None:
        super().__init__(layout)
        self.make = make

    def to_c(self, value: Any, kept: Kept) -> Any:
        return self.fill(self.ctype(), zip(self.members, self.make(*value)), kept)

    def from_c(self, raw: Any, axes: int) -> Any:
        return self.make(*[codec.read(raw, name, axes) if isinstance(codec, Listed)
                           else codec.from_c(getattr(raw, name), axes) for name, codec in self.members.items()])


class Settings(Struct):
    """A struct that starts from navlib's defaults, as keyword arguments. They are written in order."""

    def __init__(self, source: str, layout: Layout) -> None:
        super().__init__(layout)
        defaults = library[source]
        defaults.restype = self.ctype
        self.defaults = bytes(defaults())

    def to_c(self, value: Mapping[str, Any], kept: Kept) -> Any:
        return self.fill(self.ctype.from_buffer_copy(self.defaults), value.items(), kept)


class Coordinates(Struct):
    """A cell or a position. Those that are left out count as 0."""

    def __init__(self, item: Codec, names: Sequence[str], form: str) -> None:
        super().__init__([(name, item) for name in names])
        self.item, self.form = item, form
        self.numbers = struct.Struct(item.ctype._type_ * len(names))
        self.has_floor = len(names) == 3

    def to_c(self, value: Any, kept: Kept) -> Any:
        try:
            numbers = (*value, 0) if self.has_floor and len(value) == 2 else value
            return self.ctype.from_buffer_copy(self.numbers.pack(*numbers))
        except (struct.error, TypeError):
            raise TypeError(f"{self.form}, not {value!r}") from None

    def from_c(self, raw: Any, axes: int) -> tuple[Any, ...]:
        return self.numbers.unpack(raw)[:axes]


BOOL = Flag(ctypes.c_bool)
UINT8, INT32 = Integer(ctypes.c_uint8), Integer(ctypes.c_int32)
UINT32, UINT64 = Integer(ctypes.c_uint32), Integer(ctypes.c_uint64)
FLOAT, DOUBLE = Real(ctypes.c_float), Real(ctypes.c_double)
TEXT = Text(ctypes.c_char_p)
ADDRESS = Codec(ctypes.c_void_p)
CELL = Coordinates(INT32, ("x", "y", "floor"), "a cell is (x, y) or (x, y, floor), in 32-bit whole numbers")
POINT = Coordinates(DOUBLE, ("x", "y"), "a position is (x, y)")

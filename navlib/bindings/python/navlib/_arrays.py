"""Conversions of NumPy's arrays. Only a call that takes or gives one imports this, so NumPy is optional."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._codecs import Choice, Codec, Coordinates, Struct
from ._library import InvalidArgumentError


def _exactly(values: NDArray[Any], codec: Codec) -> NDArray[Any]:
    dtype = np.dtype(codec.ctype)
    if values.size and not np.can_cast(values.dtype, dtype):
        if values.dtype.kind not in ("iuf" if dtype.kind == "f" else "iu"):
            raise TypeError(f"an array of {values.dtype} cannot stand for one of {dtype}")
        if dtype.kind != "f":
            for extreme in (values.min(), values.max()):
                codec.to_c(extreme, [])
    return values.astype(dtype, copy=False)


def to_bytes(codec: Codec, given: ArrayLike) -> bytes:
    values = np.asarray(given)
    if not isinstance(codec, Coordinates):
        return _exactly(values, codec).tobytes()
    if values.size == 0:
        return b""
    if values.ndim != 2 or not 2 <= values.shape[1] <= len(codec.members):
        raise TypeError(f"an array has one on each row, and {codec.form}; this has the shape {values.shape}")
    rows = np.zeros((len(values), len(codec.members)), np.dtype(codec.item.ctype))
    rows[:, :values.shape[1]] = _exactly(values, codec.item)
    return rows.tobytes()


def _column(codec: Codec, rows: NDArray[np.uint8], axes: int) -> NDArray[Any]:
    """`rows` has the bytes of one item on each row."""
    if isinstance(codec, Coordinates):
        return np.ascontiguousarray(rows.view(np.dtype(codec.item.ctype))[:, :axes])
    if isinstance(codec, Struct):
        columns = {name: _column(member, rows[:, getattr(codec.ctype, name).offset:][:, :member.size], axes)
                   for name, member in codec.members.items()}
        table = np.empty(len(rows), [(name, each.dtype, each.shape[1:]) for name, each in columns.items()])
        for name, each in columns.items():
            table[name] = each
        return table.view(np.recarray)
    numbers: NDArray[Any] = rows.view(np.dtype(codec.ctype))[:, 0]
    if isinstance(codec, Choice):
        numbers = np.array(list(codec.values))[numbers]
    return numbers


def from_bytes(codec: Codec, data: bytearray, axes: int) -> NDArray[Any]:
    return _column(codec, np.frombuffer(data, np.uint8).reshape(-1, codec.size), axes)


def floors_of(given: ArrayLike) -> NDArray[Any]:
    """Takes [y, x] or [floor, y, x], and gives the second."""
    values = np.asarray(given)
    if values.ndim not in (2, 3):
        raise InvalidArgumentError(f"a block of cells is [y, x] or [floor, y, x]; this has the shape {values.shape}")
    return values if values.ndim == 3 else values[np.newaxis]

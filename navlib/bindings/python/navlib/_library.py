"""The native library, its errors and its handles."""

import ctypes
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

# ctypes releases the interpreter lock for every call.
library = ctypes.CDLL(str(Path(__file__).with_name("libnavlib_c.so")))
library.navlib_last_error.restype = ctypes.c_char_p


class NavError(Exception):
    """navlib refused a call, and changed nothing. Having no path is a status, and no error."""


class InvalidArgumentError(NavError, ValueError):
    """Such as a negative cost, or a change to a cell outside the grid."""


class UnknownNameError(NavError, LookupError):
    """The map has no such profile, door, tag and so on."""


class LimitError(NavError, ValueError):
    """Such as too large a grid."""


class FileError(NavError, OSError):
    """A `.nav` cannot be read, is damaged, or comes from a newer version."""


_ERRORS: dict[str, type[Exception]] = {
    "invalid-argument": InvalidArgumentError, "unknown-name": UnknownNameError, "limit-exceeded": LimitError,
    "io": FileError, "damaged": FileError, "newer-version": FileError, "out-of-memory": MemoryError,
}


class ShortBuffer(Exception):
    """Never reaches a game: the call is made again, with the room that it needs."""

    def __init__(self) -> None:
        self.needed: int = library.navlib_needed_capacity()


def last_error(code: str) -> Exception:
    if code == "short-buffer":
        return ShortBuffer()
    return _ERRORS.get(code, NavError)(library.navlib_last_error().decode(errors="replace"))


class Handle:
    """Owns one of navlib's objects. `axes` is how many numbers its cells have: 3 only on a map with floors."""

    __slots__ = ("address", "destroy", "lock", "axes")

    def __init__(self, address: int, destroy: Callable[[int], None], is_shared: bool, axes: int) -> None:
        self.address = address
        self.destroy = destroy
        # Makes threads take turns. A goal's predicate may enter again.
        self.lock: AbstractContextManager[object] = threading.RLock()
        if is_shared:
            self.lock = nullcontext()
        self.axes = axes

    def __del__(self) -> None:
        self.destroy(self.address)

    def __reduce__(self) -> str:
        raise TypeError("of navlib's objects, only a NavMap can be pickled")

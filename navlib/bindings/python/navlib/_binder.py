"""Makes a Python function of a C function, from the roles of its parameters. See generator/roles.py."""

import ctypes
from collections.abc import Callable, Sequence
from typing import Any

from ._codecs import Buffer, Choice, Codec, Kept, Owned
from ._library import ShortBuffer, last_error, library

FIRST_CAPACITY = 256
Parameters = Sequence[tuple[str, Codec]]


def _address(data: bytearray) -> Any:
    return (ctypes.c_char * 0).from_buffer(data)


class _Function:
    def __init__(self, errors: Choice, name: str, parameters: Parameters, result: Codec | None) -> None:
        self.errors, self.result = errors, result
        self.inputs = [each for each in parameters if each[0] in ("given", "pointed", "listed")]
        self.outputs = parameters[len(self.inputs):]
        self.handles = [at for at, (_, codec) in enumerate(self.inputs) if isinstance(codec, Owned)]
        # With no count, navlib tells the size before it does any work. Otherwise the last size is the best guess.
        self.has_count = any(role == "count" for role, _ in self.outputs)
        self.capacity = FIRST_CAPACITY if self.has_count else 0
        self.native = library[name]
        self.native.restype = result.ctype if result else ctypes.c_int32
        types: dict[str, list[Any]] = {"listed": [ctypes.c_void_p, ctypes.c_int32], "capacity": [ctypes.c_int32]}
        self.native.argtypes = [ctype for role, codec in parameters for ctype in
                                ([codec.ctype] if role == "given" else types.get(role, [ctypes.c_void_p]))]

    def call(self, *values: Any) -> Any:
        kept: Kept = []
        arguments: list[Any] = []
        for (role, codec), value in zip(self.inputs, values):
            if role == "given":
                arguments.append(codec.to_c(value, kept))
            elif role == "pointed":
                arguments.append(ctypes.byref(codec.to_c(value, kept)))
            else:
                arguments += codec.pack(value, kept)
        if self.result:
            return self.result.from_c(self.native(*arguments), 3)
        return self._locked([values[at] for at in self.handles], 0, arguments)

    def _locked(self, handles: list[Any], taken: int, arguments: list[Any]) -> Any:
        if taken < len(handles):
            with handles[taken].lock:
                return self._locked(handles, taken + 1, arguments)
        axes = handles[0].axes if handles else 3
        capacity = self.capacity
        while True:
            try:
                return self._run(arguments, capacity, axes)
            except ShortBuffer as short:
                if not self.outputs:  # The buffer is the caller's, inside a path.
                    raise
                capacity = short.needed

    def _run(self, arguments: list[Any], capacity: int, axes: int) -> Any:
        places = [bytearray(codec.size * capacity) if role == "buffer" else (codec.ctype * 1)()
                  for role, codec in self.outputs]
        status = self.native(*arguments, *[
            capacity if role == "capacity" else _address(place) if role == "buffer" else place
            for (role, _), place in zip(self.outputs, places)])
        if status:
            raise last_error(self.errors.words[status])
        count = places[-1][0] if self.has_count else capacity
        if self.has_count:
            self.capacity = max(FIRST_CAPACITY, 2 * count)
        answers = []
        for (role, codec), place in zip(self.outputs, places):
            if role == "found" and not place[0]:
                return None
            if role == "answer":
                answers.append(codec.from_c(place[0], axes))
            elif role == "buffer":
                del place[count * codec.size:]
                answers.append(Buffer[Any](codec, place, axes))
        return tuple(answers) if len(answers) > 1 else answers[0] if answers else None


def bind(errors: Choice, name: str, parameters: Parameters, result: Codec | None = None) -> Callable[..., Any]:
    """A function with no `result` gives a status, which becomes an exception."""
    return _Function(errors, name, parameters, result).call

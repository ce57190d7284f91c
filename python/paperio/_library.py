"""Loads the shared library, and converts its errors to exceptions."""

import builtins
import ctypes
import functools
import json
import os
from ctypes import c_char_p, c_int64, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any

import numpy as np

_ARGUMENT_TYPES: dict[str, list[Any]] = {
    "paperio_call": [c_char_p, c_char_p, c_void_p],
    "paperio_reset": [c_size_t, c_uint64, c_void_p],
    "paperio_step": [c_size_t, c_void_p, c_int64, c_void_p],
    "paperio_copy_rows": [c_size_t, c_void_p, c_void_p, c_void_p, c_void_p],
    "paperio_free": [c_void_p],
}


@functools.cache
def _load_library() -> tuple[ctypes.CDLL, int]:
    """Return the library and the ID of the process that loaded it. Loading is lazy, so forking after the import is safe."""
    library = ctypes.CDLL(str(Path(__file__).with_name("libpaperio.so")))
    for name, argument_types in _ARGUMENT_TYPES.items():
        function = getattr(library, name)
        function.argtypes, function.restype = argument_types, c_void_p
    return library, os.getpid()


def _read_and_free_string(address: int) -> str:
    """Decode the C string at address, and free its memory."""
    try:
        return ctypes.string_at(address).decode(errors="replace")
    finally:
        _load_library()[0].paperio_free(address)


def _convert_numpy_scalar(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"an argument has type {type(value).__name__}, expected a number, a bool or a string")


def encode_json(value: object) -> str:
    """Return the JSON of value, which may hold NumPy scalars."""
    return json.dumps(value, default=_convert_numpy_scalar, allow_nan=False, ensure_ascii=False)


def call_function(name: str, *arguments: object) -> None:
    """Call a function of the shared library. If it returns an error string, raise the exception that the string names."""
    library, process_id = _load_library()
    if process_id != os.getpid():
        raise RuntimeError('the Go runtime is not fork-safe: use the multiprocessing start method "spawn", or fork before the first call')
    if error := getattr(library, name)(*arguments):
        exception_name, _, message = _read_and_free_string(error).partition(": ")
        raise getattr(builtins, exception_name)(message)


def call_method(method: str, **arguments: object) -> Any:
    """Call a method of the shared library through paperio_call, with JSON-encoded arguments, and return the decoded result."""
    result = c_size_t()
    call_function("paperio_call", method.encode(), encode_json(arguments).encode(), ctypes.byref(result))
    return json.loads(_read_and_free_string(result.value))


def close_handle(handle: int) -> None:
    """Release an environment. In a forked process this does nothing."""
    if _load_library()[1] == os.getpid():
        call_method("close", handle=handle)

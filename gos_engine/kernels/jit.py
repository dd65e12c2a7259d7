"""The decorators that compile kernels.

Kernels allocate nothing: Python hands them every buffer. That lets numba's reference counting be
turned off, which would otherwise cost more than the work in a short function.

This module leans on numba's internals, so `pyproject.toml` bounds numba's version.
"""

import hashlib
import importlib
from collections.abc import Callable
from typing import Any, TypeVar, cast

from filelock import FileLock

from gos_engine.kernels.cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# Untyped on purpose: numba's stubs leave out its settings and low-level options.
numba: Any = importlib.import_module("numba")
caching: Any = importlib.import_module("numba.core.caching")
config, types = numba.config, numba.types

_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

DISPATCHERS: list[Any] = []  # of every kernel that has been imported


def _by_layout(record: Any) -> tuple[str, tuple[str]]:
    return "Record", (hashlib.sha256(record.name.encode()).hexdigest()[:16],)


# numba names machine code after its argument types, and a record type after a counter of the
# process. Kernels that two processes cached for different records could then share a name, and a
# third process that loaded both would run the wrong one.
types.Record.mangling_args = property(_by_layout)


def _widened(kind: Any) -> Any:
    kind = types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) and kind.bitwidth < 64 else kind


def _compile(function: Function, **options: bool) -> Function:
    dispatcher: Any = numba.njit(**_OPTIONS, **options)(function)
    if not config.DISABLE_JIT:
        DISPATCHERS.append(dispatcher)
        # Left alone, numba compiles a callee again for each integer width and each constant.
        resolve = dispatcher.get_call_template
        dispatcher.get_call_template = lambda args, kws: resolve(tuple(map(_widened, args)), kws)
    return cast(Function, dispatcher)


class _ByContent:
    """A numba cache locator that goes by the kernels' source, wherever and whenever it was put."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._line = function.__code__.co_firstlineno

    @classmethod
    def from_function(cls, function: Callable[..., Any], source: str) -> "_ByContent":
        return cls(function)

    def ensure_cache_path(self) -> None:
        cache_folder().mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(cache_folder())

    def get_source_stamp(self) -> str:
        return cache_folder().name

    def get_disambiguator(self) -> str:
        return str(self._line)


class _Shelf(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_ByContent,)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _Shelf

    def save_overload(self, signature: Any, compiled: Any) -> None:
        """Two processes would give one file's number to two signatures, and run the wrong code."""
        cache_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(cache_folder() / "saving"):
            super().save_overload(signature, compiled)

    def load_overload(self, signature: Any, context: Any) -> Any:
        """What a crash or a full disk has damaged counts as missing, and is compiled again."""
        try:
            return super().load_overload(signature, context)
        except Exception:
            self.flush()
            return None


def kernel(function: Function) -> Function:
    """Compile a function that Python or another kernel may call, and cache it on disk."""
    dispatcher: Any = _compile(function)
    dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)


def inner(function: Function) -> Function:
    """Compile a function that only kernels call. Python must not: it has no entry for that."""
    return _compile(function, no_cpython_wrapper=True)


def inlined(function: Function) -> Function:
    """As `inner`, but copied into its callers, for what every move of a playout runs."""
    return _compile(function, no_cpython_wrapper=True, forceinline=True)

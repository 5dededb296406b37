"""Compiling kernels with Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Kernel = TypeVar("Kernel", bound=Callable[..., Any])


def compiled(**options: Any) -> Callable[[Kernel], Kernel]:
    """Numba's `njit`, releasing the interpreter lock and dividing by zero as NumPy does.

    The machine code is cached on disk. Where Numba finds no writable folder, each run compiles it again.
    """
    settings = {"nogil": True, "error_model": "numpy", **options}

    def decorate(function: Kernel) -> Kernel:
        try:
            return cast(Kernel, njit(cache=True, **settings)(function))
        except RuntimeError:
            return cast(Kernel, njit(**settings)(function))

    return decorate

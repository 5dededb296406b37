"""Saying why the first run is slow."""

from collections.abc import Callable
from functools import cache

from numba.core import event

_NOTICE = "Compiling for this machine. This takes some seconds, and only the first time."


class _Announcer(event.Listener):  # type: ignore[misc]
    """Numba reports only real compilations, not kernels loaded from its cache."""

    def __init__(self, say: Callable[..., None]) -> None:
        self.say, self.announced = say, False

    def on_start(self, _: object) -> None:
        if not self.announced:
            self.announced = True
            self.say(_NOTICE, "dim", stderr=True)

    def on_end(self, _: object) -> None:
        return


@cache
def announce_compiling(say: Callable[..., None]) -> None:
    event.register("numba:compile", _Announcer(say))

"""Saying why the first run is slow."""

from functools import cache

from numba.core import event

from whydx.views.terminal.console import say


class _Announcer(event.Listener):  # type: ignore[misc]
    """Numba reports only real compilations, not kernels loaded from its cache."""

    announced = False

    def on_start(self, _: object) -> None:
        if not self.announced:
            self.announced = True
            say(
                "Compiling for this machine. This takes some seconds, and only the first time.",
                "dim",
                stderr=True,
            )

    def on_end(self, _: object) -> None:
        return


@cache
def announce_compiling() -> None:
    event.register("numba:compile", _Announcer())

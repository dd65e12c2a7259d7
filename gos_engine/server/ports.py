"""The ports that are open for guests."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Protocol

from gos_engine.rules.errors import GosError

USUAL_PORTS = range(7411, 7431)

Port = tuple[str, int]  # with its host


class Listener(Protocol):
    port: int

    async def close(self) -> None: ...


def cannot_listen(host: str, port: int, error: OSError) -> GosError:
    return GosError(
        "cannot_listen",
        "GOs cannot listen at {address}: {cause}. Another window of GOs may have that port.",
        address=f"{host}:{port}",
        cause=(error.strerror or type(error).__name__).rpartition(": ")[2].rstrip("."),
    )


class Ports:
    def __init__(self, listen: Callable[[str, int], Awaitable[Listener]]) -> None:
        self._listen = listen
        self.open: dict[Port, Listener] = {}

    async def take(self, host: str, choices: list[int]) -> int:
        """The first of them that is ours or can be had. 0 is any that is free."""
        for port in choices:
            if (host, port) in self.open:
                return port
            try:
                listener = await self._listen(host, port)
            except OSError as error:
                refusal = cannot_listen(host, port, error)
            else:
                self.open[host, listener.port] = listener
                return listener.port
        raise refusal

    async def keep(self, wanted: Iterable[Port]) -> None:
        for address in self.open.keys() - wanted:
            await self.open.pop(address).close()

"""The table of `gos/*` requests. A handler's annotations say what it takes and gives."""

from collections.abc import Awaitable, Callable
from types import NoneType
from typing import Any, NamedTuple, TypeVar, get_type_hints

from gos_engine.server.desk import Desk
from gos_engine.server.methods import GameRef, Nothing
from gos_engine.server.wire import Wire
from gos_engine.session.viewer import Viewer

_Params = TypeVar("_Params", bound=Wire)
_GameParams = TypeVar("_GameParams", bound=GameRef)
_Handler = Callable[[Desk, _Params], Awaitable[Wire | None]]
_Act = Callable[[Viewer, _GameParams], Wire | None]


class Request(NamedTuple):
    takes: type[Wire]
    gives: type[Wire]
    handler: _Handler[Any]


REQUESTS: dict[str, Request] = {}


def _register(method: str, declared: Callable[..., object], handler: _Handler[Any]) -> None:
    hints = get_type_hints(declared)
    gives = Nothing if hints["return"] is NoneType else hints["return"]
    REQUESTS[method] = Request(hints["params"], gives, handler)


def request(method: str) -> Callable[[_Handler[_Params]], None]:
    return lambda handler: _register(method, handler, handler)


def act(method: str) -> Callable[[_Act[_GameParams]], None]:
    """For what is done to an open game at once, so that nothing comes between check and change.

    A change is answered after its `gos/changed`, and after any count that it calls for.
    """

    def register(action: _Act[_GameParams]) -> None:
        async def handler(desk: Desk, params: _GameParams) -> Wire | None:
            viewer = desk[params.game]
            revision = viewer.revision
            result = action(viewer, params)
            if viewer.revision != revision:
                await viewer.settled()
            return result

        _register(method, action, handler)

    return register

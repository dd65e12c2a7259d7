"""The table of `gos/*` requests. A handler's annotations say what it takes and gives.

A method is the owner's alone unless it names a lesser role. One that does gets no `Desk`.
"""

from collections.abc import Awaitable, Callable
from types import NoneType
from typing import Any, NamedTuple, TypeVar, get_type_hints

from pydantic import ValidationError

from gos_engine.rules.errors import GosError
from gos_engine.server.client import Client, Role
from gos_engine.server.desk import Desk
from gos_engine.server.methods import GameRef, Nothing
from gos_engine.server.wire import Wire
from gos_engine.session.viewer import Viewer

_Params = TypeVar("_Params", bound=Wire)
_GameParams = TypeVar("_GameParams", bound=GameRef)
_Asker = TypeVar("_Asker", bound=Client)
_Handler = Callable[[_Asker, _Params], Awaitable[Wire | None]]
_Act = Callable[[Viewer, _GameParams], Wire | None]


class Request(NamedTuple):
    takes: type[Wire]
    gives: type[Wire]
    handler: _Handler[Any, Any]
    role: Role


REQUESTS: dict[str, Request] = {}


def parsed(model: type[_Params], data: object) -> _Params:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        # Without the value, which could be a key.
        field = ".".join(map(str, error.errors()[0]["loc"])) or "params"
    raise GosError("bad_request", 'The request has no usable "{field}".', field=field)


def _register(
    method: str, declared: Callable[..., object], handler: _Handler[Any, Any], role: Role
) -> None:
    hints = get_type_hints(declared)
    gives = Nothing if hints["return"] is NoneType else hints["return"]
    REQUESTS[method] = Request(hints["params"], gives, handler, role)


def request(method: str) -> Callable[[_Handler[Desk, _Params]], None]:
    return lambda handler: _register(method, handler, handler, Role.OWNER)


def guest_request(method: str, role: Role) -> Callable[[_Handler[Client, _Params]], None]:
    return lambda handler: _register(method, handler, handler, role)


def act(method: str, role: Role = Role.OWNER) -> Callable[[_Act[_GameParams]], None]:
    """For what is done to an open game at once, so that nothing comes between check and change.

    A change is answered after its `gos/changed`, and after any count that it calls for.
    """

    def register(action: _Act[_GameParams]) -> None:
        async def handler(client: Client, params: _GameParams) -> Wire | None:
            viewer = client[params.game]
            revision = viewer.revision
            result = action(viewer, params)
            if viewer.revision != revision:
                await viewer.settled()
            return result

        _register(method, action, handler, role)

    return register

"""pygls, fitted to pydantic models and `GosError`."""

import asyncio
import logging
import uuid
from collections.abc import Awaitable, Callable
from typing import Any, BinaryIO, TypeVar

from cattrs import Converter
from lsprotocol.types import CancelParams
from pydantic import ValidationError
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import (
    JsonRPCNotification,
    JsonRPCRequestMessage,
    JsonRPCResponseMessage,
    default_converter,
)

from gos_engine.match.jobs import as_gos_error
from gos_engine.rules.errors import GosError
from gos_engine.server import methods
from gos_engine.server.present import problem
from gos_engine.server.wire import Wire
from gos_engine.version import VERSION

GOS_ERROR = 1  # the JSON-RPC code of every refusal; its data is a `Problem`

Handler = Callable[[Any], Awaitable[Wire | None]]
_Result = TypeVar("_Result", bound=Wire)


def _plain_converter() -> Converter:
    """Leaves the params of our methods as dicts, where pygls would make namedtuples."""

    def request(data: dict[str, Any], kind: type[Any]) -> Any:
        return kind(**{"params": {}, **data})

    def notification(data: dict[str, Any], kind: type[Any]) -> Any:
        return kind(method=data["method"], jsonrpc=data["jsonrpc"], params=data.get("params"))

    converter: Converter = default_converter()  # type: ignore[no-untyped-call]
    converter.register_structure_hook(JsonRPCRequestMessage, request)
    converter.register_structure_hook(JsonRPCNotification, notification)
    converter.register_structure_hook(JsonRPCResponseMessage, lambda data, kind: kind(**data))
    return converter


def _dump(model: Wire) -> dict[str, Any]:
    return model.model_dump(by_alias=True)


def _parse(model: type[_Result], data: object) -> _Result:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        # Without the value, which could be a key.
        field = ".".join(map(str, error.errors()[0]["loc"])) or "params"
    raise GosError("bad_request", 'The request has no usable "{field}".', field=field)


class _Server(LanguageServer):
    def report_server_error(self, error: Exception, source: object) -> None:
        """The client has the error in its reply, and needs no pop-up as well."""


class Rpc:
    def __init__(self) -> None:
        self._server = _Server("gos", VERSION, converter_factory=_plain_converter)
        # pygls logs each refused move with a traceback, and at lower levels whole messages,
        # which may hold a key. Our own faults are logged by `as_gos_error`.
        logging.getLogger("pygls.protocol").setLevel(logging.CRITICAL)

    def handle(self, method: str, handler: Handler) -> None:
        params_type, _ = methods.REQUESTS[method]

        async def answer(params: dict[str, Any]) -> dict[str, Any]:
            try:
                return _dump(await handler(_parse(params_type, params)) or methods.Nothing())
            except Exception as error:
                refusal = problem(as_gos_error(error))
            raise JsonRpcException(refusal.message, GOS_ERROR, _dump(refusal))

        self._server.feature(method)(answer)

    def notify(self, method: str, params: Wire) -> None:
        assert isinstance(params, methods.NOTIFICATIONS[method])
        # pygls sends a reply one turn of the loop after its handler ends. Waiting as long keeps
        # messages in the order they were made, so that no change overtakes a snapshot.
        asyncio.get_running_loop().call_soon(self._server.protocol.notify, method, _dump(params))

    async def ask(self, method: str, params: Wire, result: type[_Result]) -> _Result:
        """A request to the client. Cancelling the task cancels it there too."""
        assert methods.HOST_REQUESTS[method] == (type(params), result)
        protocol, request_id = self._server.protocol, str(uuid.uuid4())
        try:
            reply = await protocol.send_request_async(method, _dump(params), request_id)
        except asyncio.CancelledError:
            protocol.notify("$/cancelRequest", CancelParams(id=request_id))
            raise
        return _parse(result, reply)

    def serve(self, reader: BinaryIO, writer: BinaryIO) -> None:
        self._server.start_io(reader, writer)

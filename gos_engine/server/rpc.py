"""pygls, fitted to pydantic models and `GosError`."""

import asyncio
import logging
import uuid
from collections.abc import Awaitable, Callable
from typing import Any, BinaryIO, Literal, TypeVar

from cattrs import Converter
from lsprotocol.types import CancelParams
from pydantic import BaseModel, ConfigDict, ValidationError
from pygls.exceptions import JsonRpcException, JsonRpcInvalidRequest, JsonRpcParseError
from pygls.lsp.server import LanguageServer
from pygls.protocol import (
    JsonRPCNotification,
    JsonRPCRequestMessage,
    JsonRPCResponseMessage,
    LanguageServerProtocol,
    default_converter,
)

from gos_engine.server import methods
from gos_engine.server.present import problem
from gos_engine.server.registry import parsed
from gos_engine.server.wire import Wire
from gos_engine.session.jobs import as_gos_error
from gos_engine.version import VERSION

_Model = TypeVar("_Model", bound=Wire)


def _plain_converter() -> Converter:
    """Leaves the params of our methods as dicts, where pygls would make namedtuples."""

    def request(data: dict[str, Any], kind: type[Any]) -> Any:
        return kind(**{"params": {}, **data})

    def notification(data: dict[str, Any], kind: type[Any]) -> Any:
        return kind(method=data["method"], jsonrpc=data["jsonrpc"], params=data.get("params"))

    converter: Converter = default_converter()  # type: ignore[no-untyped-call]
    converter.register_structure_hook(JsonRPCRequestMessage, request)
    converter.register_structure_hook(JsonRPCNotification, notification)
    # Ours are plain JSON already, and walking a large one again would cost more than sending it.
    converter.register_unstructure_hook(dict, lambda plain: plain)
    converter.register_structure_hook(JsonRPCResponseMessage, lambda data, kind: kind(**data))
    return converter


def _dump(model: Wire) -> dict[str, Any]:
    return model.model_dump(by_alias=True)


class _Call(BaseModel):
    """A request or a notification, as JSON-RPC defines them."""

    model_config = ConfigDict(extra="forbid", strict=True)

    jsonrpc: Literal["2.0"]
    method: str
    id: int | str = 0
    params: Any = None


class _Protocol(LanguageServerProtocol):
    """Answers what is no message, where pygls would leave its sender waiting."""

    def structure_message(self, data: dict[str, Any]) -> Any:
        return data  # pygls calls this for every object in a message, and not for the whole alone

    def handle_message(self, message: Any) -> None:
        fields = message if isinstance(message, dict) else {}
        if "method" not in fields and {"result", "error"} & fields.keys():
            super().handle_message(super().structure_message({"jsonrpc": "2.0", **fields}))
            return
        sender = fields.get("id") if type(fields.get("id")) in (int, str) else None
        try:
            _Call.model_validate(message)
            call = super().structure_message(message)
        except ValidationError:
            self.refuse(sender, JsonRpcInvalidRequest())
        except JsonRpcException as error:
            if "id" in fields:
                self.refuse(sender, error)
        else:
            super().handle_message(call)

    def refuse(self, sender: object, error: JsonRpcException) -> None:
        fault = {"code": error.code, "message": error.message}
        self._send_data({"jsonrpc": "2.0", "id": sender, "error": fault})


class _Server(LanguageServer):
    protocol: _Protocol

    def report_server_error(self, error: Exception, source: object) -> None:
        """A handler's error is in its reply. One from reading a message has had none yet."""
        if source is JsonRpcException and isinstance(error, ValueError | RecursionError):
            self.protocol.refuse(None, JsonRpcParseError())


class Rpc:
    def __init__(self) -> None:
        self._server = _Server(
            "gos", VERSION, converter_factory=_plain_converter, protocol_cls=_Protocol
        )
        # pygls logs each refused move with a traceback, and at lower levels whole messages,
        # which may hold a key. Our own faults are logged by `as_gos_error`.
        logging.getLogger("pygls.protocol").setLevel(logging.CRITICAL)

    def handle(
        self, method: str, takes: type[_Model], handler: Callable[[_Model], Awaitable[Wire | None]]
    ) -> None:
        async def answer(params: dict[str, Any]) -> dict[str, Any]:
            try:
                return _dump(await handler(parsed(takes, params)) or methods.Nothing())
            except Exception as error:
                refusal = problem(as_gos_error(error))
            raise JsonRpcException(refusal.message, methods.GOS_ERROR, _dump(refusal))

        self._server.feature(method)(answer)

    def notify(self, method: str, params: Wire) -> None:
        assert isinstance(params, methods.NOTIFICATIONS[method])
        # pygls sends a reply one turn of the loop after its handler ends. Waiting as long keeps
        # messages in the order they were made, so that no change overtakes a snapshot.
        asyncio.get_running_loop().call_soon(self._server.protocol.notify, method, _dump(params))

    async def ask(self, method: str, params: Wire, result: type[_Model]) -> _Model:
        """A request to the client. Cancelling the task cancels it there too."""
        assert methods.HOST_REQUESTS[method] == (type(params), result)
        protocol, request_id = self._server.protocol, str(uuid.uuid4())
        try:
            reply = await protocol.send_request_async(method, _dump(params), request_id)
        except asyncio.CancelledError:
            protocol.notify("$/cancelRequest", CancelParams(id=request_id))
            raise
        return parsed(result, reply)

    def serve(self, reader: BinaryIO, writer: BinaryIO) -> None:
        self._server.start_io(reader, writer)

"""Anthropic's Messages API."""

import anthropic
from anthropic.types import OutputConfigParam

from gos_engine.players.llm.provider import Connection, Reply, Request
from gos_engine.players.llm.wires.wire import FIXED_SCHEMA, STAND_IN_KEY, TIMEOUT, Format, Wire

# Thinking counts against this, and the SDK insists on streaming from about 21,000.
_MAX_TOKENS = 16_000
_STRUCTURED: OutputConfigParam = {"format": {"type": "json_schema", "schema": FIXED_SCHEMA}}


class Adapter(Wire):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        client = anthropic.AsyncAnthropic(
            api_key=STAND_IN_KEY,
            base_url=connection.base_url,
            http_client=self.http,
            timeout=TIMEOUT,
            max_retries=0,
            open_telemetry=False,
        )
        self._messages, self._models = client.messages, client.models

    async def complete(self, request: Request, form: Format) -> Reply:
        message = await self._messages.create(
            model=request.model,
            system=request.system,
            messages=[{"role": "user", "content": request.prompt}],
            max_tokens=_MAX_TOKENS,
            output_config=_STRUCTURED if form == "schema" else anthropic.omit,
        )
        usage = message.usage
        counts = (
            usage.input_tokens,
            usage.output_tokens,
            usage.cache_creation_input_tokens,
            usage.cache_read_input_tokens,
        )
        return Reply(
            "".join(block.text for block in message.content if block.type == "text"),
            sum(filter(None, counts)),
            refused=message.stop_reason == "refusal",
            cut_off=message.stop_reason in ("max_tokens", "model_context_window_exceeded"),
        )

    async def list_models(self) -> list[str]:
        return [model.id async for model in self._models.list() if model.lifecycle != "retired"]

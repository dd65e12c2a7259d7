"""OpenAI's own Responses API."""

import re

import openai
from openai.types.responses import ResponseTextConfigParam

from gos_engine.players.llm.provider import Connection, Reply, Request
from gos_engine.players.llm.wires.chat import OpenAiWire
from gos_engine.players.llm.wires.wire import FIXED_SCHEMA, FailedReply, Format

_STRUCTURED: ResponseTextConfigParam = {
    "format": {"type": "json_schema", "name": "answer", "strict": True, "schema": FIXED_SCHEMA}
}
# The list doesn't say what a model can do, so those that write no text are known by name.
_NOT_FOR_TEXT = re.compile(
    "embedding|whisper|tts|transcribe|audio|realtime|dall-e|image|sora|moderation"
)


class Adapter(OpenAiWire):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._responses = self.client.responses

    async def complete(self, request: Request, form: Format) -> Reply:
        response = await self._responses.create(
            model=request.model,
            instructions=request.system,
            input=request.prompt,
            store=False,
            text=_STRUCTURED if form == "schema" else openai.omit,
        )
        messages = [item for item in response.output if item.type == "message"]
        details = response.incomplete_details
        if response.error:
            raise FailedReply(response.error.message)
        filtered = details is not None and details.reason == "content_filter"
        return Reply(
            response.output_text,
            response.usage.total_tokens if response.usage else 0,
            refused=filtered
            or any(part.type == "refusal" for item in messages for part in item.content),
            cut_off=response.status == "incomplete" and not filtered,
        )

    async def list_models(self) -> list[str]:
        return [name for name in await super().list_models() if not _NOT_FOR_TEXT.search(name)]

"""Chat completions, which every OpenAI-compatible server speaks."""

from typing import Any

import openai

from gos_engine.players.llm.answer import REMARK_CHARACTERS
from gos_engine.players.llm.provider import Connection, Reply, Request
from gos_engine.players.llm.wires.wire import (
    STAND_IN_KEY,
    TIMEOUT,
    FailedReply,
    Format,
    Wire,
    answer_schema,
)


class OpenAiWire(Wire):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self.client = openai.AsyncOpenAI(
            api_key=STAND_IN_KEY,
            base_url=connection.base_url,
            http_client=self.http,
            timeout=TIMEOUT,
            max_retries=0,
        )
        # The first use of a resource imports it, which must not happen on the event loop.
        self._models = self.client.models

    async def list_models(self) -> list[str]:
        page = await self._models.list()
        # Ollama lists null when it has no model yet.
        return sorted(model.id for model in page.data or ())


class Adapter(OpenAiWire):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._completions = self.client.chat.completions
        takes_schema = connection.provider != "deepseek"
        self.formats = ("schema", "json", "text") if takes_schema else ("json", "text")

    async def complete(self, request: Request, form: Format) -> Reply:
        # No token limit is sent: servers disagree on its name, and some refuse one that exceeds
        # their context.
        completion = await self._completions.create(
            model=request.model,
            messages=[
                {"role": "system", "content": request.system},
                {"role": "user", "content": request.prompt},
            ],
            response_format=_response_format(request, form),
        )
        # Gateways that have already sent their status line report a failure in the body.
        if error := (completion.model_extra or {}).get("error"):
            raise FailedReply(error.get("message", "") if isinstance(error, dict) else error)
        choice = completion.choices[0]
        return Reply(
            _text(choice.message.content),
            completion.usage.total_tokens if completion.usage else 0,
            refused=bool(choice.message.refusal) or choice.finish_reason == "content_filter",
            cut_off=choice.finish_reason in ("length", "model_length"),  # the second is Mistral's
        )


def _response_format(request: Request, form: Format) -> Any:
    if form != "schema":
        return {"type": "json_object"} if form == "json" else openai.omit
    # A local server turns these into a grammar, which keeps even a tiny model on a label and
    # stops it from rambling.
    schema = answer_schema(
        {"enum": list(request.labels)} if request.labels else {"maxLength": 48},
        {"maxLength": REMARK_CHARACTERS},
    )
    return {
        "type": "json_schema",
        "json_schema": {"name": "answer", "strict": True, "schema": schema},
    }


def _text(content: Any) -> str:
    """Some servers send a list of parts where OpenAI sends a string."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return content or ""

"""The Gemini API."""

import re

from google.genai import client, types

from gos_engine.players.llm import faults
from gos_engine.players.llm.provider import Connection, Reply, Request
from gos_engine.players.llm.wires.wire import FIXED_SCHEMA, STAND_IN_KEY, Format, Wire

# The name becomes part of the URL, and may have come from a game folder.
_MODEL_NAME = re.compile(r"(models/|tunedModels/)?[\w-]+(\.[\w-]+)*", re.ASCII)
_REFUSALS = frozenset(
    {
        "SAFETY",
        "RECITATION",
        "LANGUAGE",
        "BLOCKLIST",
        "PROHIBITED_CONTENT",
        "SPII",
        "MODEL_ARMOR",
        "ESCALATION",
        "PUP_LIMITED_DISABLED",
    }
)


class Adapter(Wire):
    key_header = "x-goog-api-key"
    key_prefix = ""

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        # Each of these would otherwise be read from the environment. The version is the one that
        # has the preview models as well as the stable ones.
        self._client = client.Client(
            vertexai=False,
            api_key=STAND_IN_KEY,
            debug_config=client.DebugConfig(client_mode=None),
            http_options=types.HttpOptions(
                base_url=connection.base_url, api_version="v1beta", httpx_async_client=self.http
            ),
        )
        self._models = self._client.aio.models

    async def complete(self, request: Request, form: Format) -> Reply:
        if not _MODEL_NAME.fullmatch(request.model):
            raise faults.unknown_model("Gemini", request.model)
        config = types.GenerateContentConfig(
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True)
        )
        # The models that take no schema, such as Gemma, take no system instruction either.
        contents = f"{request.system}\n\n{request.prompt}"
        if form == "schema":
            contents, config.system_instruction = request.prompt, request.system
            config.response_mime_type = "application/json"
            config.response_json_schema = FIXED_SCHEMA
        response = await self._models.generate_content(
            model=request.model, contents=contents, config=config
        )
        feedback, usage = response.prompt_feedback, response.usage_metadata
        if not (response.candidates or feedback or usage):
            raise ValueError("not a Gemini response")
        candidate = response.candidates[0] if response.candidates else types.Candidate()
        parts = candidate.content.parts if candidate.content else None
        return Reply(
            "".join(part.text or "" for part in parts or () if not part.thought),
            (usage.total_token_count or 0) if usage else 0,
            refused=bool(feedback and feedback.block_reason)
            or (candidate.finish_reason is not None and candidate.finish_reason.value in _REFUSALS),
            cut_off=candidate.finish_reason == types.FinishReason.MAX_TOKENS,
        )

    async def list_models(self) -> list[str]:
        return [
            model.name.removeprefix("models/")
            async for model in await self._models.list()
            if model.name and "generateContent" in (model.supported_actions or ["generateContent"])
        ]

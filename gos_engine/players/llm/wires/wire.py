"""What the wire formats share: their interface, the answer's schema, and the guarded client."""

from abc import ABC, abstractmethod
from typing import Any, Literal

import httpx2

from gos_engine.players.llm.provider import Connection, Reply, Request

Format = Literal["schema", "json", "text"]

# The SDKs get this in place of the key. With none, they would look for one in the environment
# and in profiles on disk, and send it to whatever address they were given.
STAND_IN_KEY = "stand-in"
# The turn's deadline limits the rest.
TIMEOUT = httpx2.Timeout(None, connect=15.0)

# The SDKs add headers from the environment, such as OPENAI_CUSTOM_HEADERS, which may hold
# credentials meant for another server. Only these pass.
_PLAIN_HEADERS = frozenset(
    {
        "host",
        "accept",
        "accept-encoding",
        "connection",
        "content-length",
        "content-type",
        "user-agent",
        "anthropic-version",
    }
)


def answer_schema(move: dict[str, Any], remark: dict[str, Any]) -> dict[str, Any]:
    """The answer's JSON schema, with further constraints on its two strings."""
    return {
        "type": "object",
        "properties": {"move": {"type": "string", **move}, "remark": {"type": "string", **remark}},
        "required": ["move", "remark"],
        "additionalProperties": False,
    }


# Hosted providers compile each new schema, slowly and under a rate limit, so theirs never changes.
FIXED_SCHEMA = answer_schema({}, {})


class FailedReply(Exception):
    """A server's report of its own failure, sent with status 200."""


class Wire(ABC):
    """One SDK's calls. It is built on a worker thread, and lets the SDK's exceptions through."""

    # The ways of asking for JSON, strictest first.
    formats: tuple[Format, ...] = ("schema", "text")
    key_header = "authorization"
    key_prefix = "Bearer "

    def __init__(self, connection: Connection) -> None:
        self._key, self._workspace = connection.key, connection.workspace
        self.http = httpx2.AsyncClient(
            timeout=TIMEOUT,
            follow_redirects=False,
            # A proxy can read plain HTTP, key included, and cannot reach a local server.
            trust_env=connection.base_url.startswith("https:"),
            event_hooks={"request": [self._sign]},
        )

    async def _sign(self, request: httpx2.Request) -> None:
        for name in set(request.headers) - _PLAIN_HEADERS:
            del request.headers[name]
        if self._key:
            request.headers[self.key_header] = self.key_prefix + self._key
        if self._workspace:
            request.headers["anthropic-workspace-id"] = self._workspace

    @abstractmethod
    async def complete(self, request: Request, form: Format) -> Reply: ...

    @abstractmethod
    async def list_models(self) -> list[str]: ...

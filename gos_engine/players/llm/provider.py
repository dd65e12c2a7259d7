"""What every source of completions is."""

from dataclasses import dataclass, field
from typing import Protocol


@dataclass(frozen=True)
class Connection:
    provider: str  # an id in `PROVIDERS`
    base_url: str  # empty for the preset's own
    key: str | None = field(repr=False)
    workspace: str = ""  # for an Anthropic key that spans several


@dataclass(frozen=True)
class Request:
    """The text alone says how to answer. A provider that can enforce the format also does."""

    model: str
    system: str
    prompt: str
    labels: tuple[str, ...] = ()  # the moves allowed, or none if the model may name any


@dataclass(frozen=True)
class Reply:
    """Whatever came back, even if empty or cut short."""

    text: str
    tokens: int  # in and out, thinking included
    refused: bool = False  # not raised, because a refusal is billed too
    cut_off: bool = False  # by a limit on tokens, before the model had finished


@dataclass(frozen=True)
class Exchange:
    """One question and its raw reply, for the record. It holds no key."""

    model: str
    color: str
    move: int  # the number of the move that was asked for
    attempt: int
    system: str
    prompt: str
    reply: str
    tokens: int
    seconds: float
    rejected: str = ""  # what the model was told was wrong with the reply
    error: str = ""  # the code of the fault that ended the turn, or "cancelled"


class Provider(Protocol):
    """Failures are the errors of `faults`. Cancelling a call closes its request."""

    async def complete(self, request: Request) -> Reply:
        """May wait for ever: the caller sets the deadline."""
        ...

    async def list_models(self) -> list[str]: ...

    async def close(self) -> None: ...

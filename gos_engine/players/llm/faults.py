"""What can go wrong in asking a model.

`provider` is a label such as "OpenAI". `reason` is the other side's own words, already free of
the key.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from gos_engine.rules.errors import GosError

_QUOTED_CHARACTERS = 240


class AskedToWait(GosError):
    """A fault whose server said how many `seconds` it will last. It reads as `cause`."""

    def __init__(self, cause: GosError, *, seconds: float) -> None:
        Exception.__init__(self, str(cause))
        self.code, self.details, self.seconds = cause.code, cause.details, seconds


def _quoted(text: str) -> str:
    line = " ".join(text.split()).encode(errors="replace").decode()
    return line if len(line) <= _QUOTED_CHARACTERS else line[:_QUOTED_CHARACTERS] + "…"


def no_key(provider: str) -> GosError:
    return GosError("llm_no_key", "{provider} needs an API key.", provider=provider)


def bad_key(provider: str) -> GosError:
    # The server's words are left out, because they often show part of the key.
    return GosError("llm_bad_key", "{provider} did not accept the API key.", provider=provider)


def forbidden(provider: str, reason: str) -> GosError:
    return GosError(
        "llm_forbidden",
        "{provider} denied access: {reason}",
        provider=provider,
        reason=_quoted(reason),
    )


def unknown_model(provider: str, model: str) -> GosError:
    return GosError(
        "llm_unknown_model",
        '{provider} has no model "{model}" that you can use. Choose another.',
        provider=provider,
        model=_quoted(model),
    )


def no_credit(provider: str) -> GosError:
    return GosError(
        "llm_no_credit", "Your {provider} account is out of credit or quota.", provider=provider
    )


def rate_limit(provider: str) -> GosError:
    return GosError(
        "llm_rate_limit",
        "{provider} is limiting the rate of requests. Wait a little, then retry.",
        provider=provider,
    )


def from_editor(failure: str, model: str, reason: str) -> GosError:
    """`failure` is the code or name of an error from the editor's own models."""
    editor = "VS Code"
    match failure:
        case "NotFound":
            return unknown_model(editor, model)
        case "NoPermissions":
            return forbidden(editor, reason)
        case "ChatQuotaExceeded":
            return no_credit(editor)
        case "ChatRateLimited" | "Blocked":  # Copilot's block passes after a while
            return rate_limit(editor)
    # Copilot tells of its limit on tokens by these words alone.
    return cut_off(model) if reason.startswith("Response too long") else outage(editor, reason)


def outage(provider: str, reason: str) -> GosError:
    return GosError(
        "llm_outage",
        "{provider} is down or overloaded: {reason}",
        provider=provider,
        reason=_quoted(reason),
    )


def rejected(provider: str, reason: str) -> GosError:
    return GosError(
        "llm_rejected",
        "{provider} rejected the request: {reason}",
        provider=provider,
        reason=_quoted(reason),
    )


def unreachable(address: str, reason: str) -> GosError:
    return GosError(
        "llm_unreachable",
        "Cannot reach {address}: {reason}",
        address=address,
        reason=_quoted(reason),
    )


def redirected(address: str, target: str) -> GosError:
    return GosError(
        "llm_redirected",
        '{address} redirects to "{target}", which was not followed. Check the address.',
        address=address,
        target=_quoted(target),
    )


def not_an_api(provider: str, address: str) -> GosError:
    return GosError(
        "llm_not_an_api",
        "{address} does not answer like the {provider} API. Check the address and its path.",
        provider=provider,
        address=address,
    )


def refusal(model: str) -> GosError:
    return GosError("llm_refusal", "{model} declined to answer.", model=model)


def cut_off(model: str) -> GosError:
    return GosError(
        "llm_cut_off",
        "The reply of {model} was cut off at its limit on tokens, before it gave a move. Raise the "
        "server's limit or context size, or choose a model that thinks less.",
        model=model,
    )


def empty(model: str) -> GosError:
    return GosError("llm_empty", "{model} sends empty replies. Choose another model.", model=model)


def no_move(model: str, answers: int, reason: str) -> GosError:
    return GosError(
        "llm_no_move",
        "{model} gave no legal move in {answers} answers. The last: {reason}",
        model=model,
        answers=answers,
        reason=_quoted(reason),
    )


def timeout(name: str, seconds: float) -> GosError:
    return GosError(
        "llm_timeout",
        "{name} did not answer within {seconds} seconds.",
        name=name,
        seconds=f"{seconds:g}",
    )


@asynccontextmanager
async def within(seconds: float, name: str) -> AsyncIterator[None]:
    """Cancel the block after `seconds`, and blame the model or provider called `name`."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise timeout(name, seconds) from None

"""From an SDK's exception to the fault that the user should see.

The three SDKs have their own exception classes but one HTTP library, so the response or the
transport error underneath is what is read.
"""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz

import httpx2

from gos_engine.players.llm import faults
from gos_engine.players.llm.presets import PROVIDERS
from gos_engine.players.llm.provider import Connection
from gos_engine.players.llm.wires.wire import FailedReply
from gos_engine.rules.errors import GosError

_BAD_KEY = re.compile(
    r"API_KEY_INVALID|(invalid|incorrect).api.key|api key (not valid|expired)", re.I
)
# Not plain "quota" or "billing": Gemini's and OpenAI's per-minute limits speak of both.
_NO_CREDIT = re.compile(
    r"insufficient.(quota|balance|credit|funds)|billing_(error|hard_limit|not_active)"
    r"|credit.balance|spend(ing)?.(limit|cap)|API usage limits|credits are depleted|PerDay",
    re.I,
)
_NO_MODEL = re.compile(
    r"model_not_found|(unknown|invalid|no such) model|model not exist"
    r"|\bmodel\b.{0,120}(not found|does not exist)",
    re.I,
)
_SECONDS = r"[0-9]{1,9}(?:\.[0-9]+)?"
# Gemini sends no Retry-After header, but this in the body.
_RETRY_DELAY = re.compile(rf'"retryDelay"\s*:\s*"({_SECONDS})s"')


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__


def _response(error: Exception) -> httpx2.Response | None:
    response = getattr(error, "response", None)
    return response if isinstance(response, httpx2.Response) else None


def retry_after(error: Exception) -> float | None:
    """The seconds that the server asked us to wait, if it did."""
    if (response := _response(error)) is None:
        return None
    if re.fullmatch(_SECONDS, header := response.headers.get("retry-after", "")):
        return float(header)
    if date := parsedate_tz(header):
        with suppress(ValueError, OverflowError):
            return max(mktime_tz(date) - int(time.time()), 0)
    delay = _RETRY_DELAY.search(response.text)
    return float(delay[1]) if delay else None


def diagnose(
    error: Exception, connection: Connection, model: str | None, redact: Callable[[str], str]
) -> GosError:
    """`model` is None if the request named none."""
    provider, response = PROVIDERS[connection.provider].label, _response(error)
    if isinstance(error, GosError):
        return error
    if isinstance(error, FailedReply):
        return faults.outage(provider, redact(str(error)))
    if response is not None and not response.is_success:
        return _from_status(response, connection, model, redact)
    for cause in _causes(error):
        if isinstance(cause, httpx2.TransportError | OSError):
            reason = redact(str(cause) or type(cause).__name__)
            return faults.unreachable(connection.base_url, reason)
    # The SDKs don't validate: a web page with status 200 fails only when its fields are read.
    return faults.not_an_api(provider, connection.base_url)


def _from_status(
    response: httpx2.Response,
    connection: Connection,
    model: str | None,
    redact: Callable[[str], str],
) -> GosError:
    provider, status = PROVIDERS[connection.provider].label, response.status_code
    body, message = response.text, _message(response)
    reason = redact(f"{status} {message or response.reason_phrase}")
    if status < 400:
        return faults.redirected(connection.base_url, redact(response.headers.get("location", "")))
    if status >= 500 or status == 408:
        return faults.outage(provider, reason)
    if status == 401 or _BAD_KEY.search(body):
        return faults.bad_key(provider) if connection.key else faults.no_key(provider)
    if status == 402 or _NO_CREDIT.search(body):
        return faults.no_credit(provider)
    if status == 429:
        return faults.rate_limit(provider)
    if model and (_NO_MODEL.search(body) or (status == 404 and "model" in message.lower())):
        return faults.unknown_model(provider, redact(model))
    if status in (404, 405):
        return faults.not_an_api(provider, connection.base_url)
    return (faults.forbidden if status == 403 else faults.rejected)(provider, reason)


def _message(response: httpx2.Response) -> str:
    """The sentence in an error body, however the server nests it."""
    try:
        found = response.json()
    except (ValueError, RecursionError):
        return "" if response.text.lstrip().startswith("<") else response.text
    while found and isinstance(found, dict | list):
        if isinstance(found, list):
            found = found[0]
        else:
            found = found.get("message") or found.get("error") or found.get("detail")
    return found if isinstance(found, str) else ""

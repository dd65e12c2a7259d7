"""From a provider's id, address and key to a provider that can be asked."""

import os
import re
from urllib.parse import urlsplit

from gos_engine.players.llm import faults
from gos_engine.players.llm.answer import survives_a_cut, without_thinking
from gos_engine.players.llm.presets import PROVIDERS, Preset
from gos_engine.players.llm.provider import Connection, Provider, Request
from gos_engine.players.llm.sdk_provider import SdkProvider
from gos_engine.rules.errors import GosError

# The key for the address given with --base-url.
KEY_VARIABLE = "GOS_API_KEY"
# A local server may have to load its model first.
_CHECK_SECONDS = 60.0


def make_provider(connection: Connection) -> Provider:
    """Check the connection's form. Nothing is imported or sent until the provider is used."""
    preset = _preset(connection.provider)
    address = _checked_address(connection.base_url.strip() or preset.base_url, preset)
    key = (connection.key or "").strip()
    if preset.needs_key and not key:
        raise faults.no_key(preset.label)
    if not re.fullmatch(r"[!-~]{0,4096}", key):
        raise GosError(
            "llm_malformed_key",
            "The API key for {provider} is too long, or holds a space or another character that "
            "no key has. Copy it again.",
            provider=preset.label,
        )
    workspace = connection.workspace.strip() if preset.workspace_variable else ""
    if not re.fullmatch(r"[\w-]{0,200}", workspace, re.ASCII):
        raise GosError(
            "llm_malformed_workspace",
            "The workspace id for {provider} may hold only letters, digits, - and _.",
            provider=preset.label,
        )
    return SdkProvider(Connection(connection.provider, address, key or None, workspace))


def connection_from_environment(provider: str, base_url: str | None) -> Connection:
    """Pair an address with the key that is meant for it.

    A provider's usual key goes only to its usual address, or to the one in its own variable.
    Any other `base_url` gets the key in `KEY_VARIABLE`, which in turn goes nowhere else.
    """
    preset = _preset(provider)
    usual = _variable(preset.url_variable) or preset.base_url
    given = (base_url or "").strip()
    if not (given or usual):
        raise GosError(
            "llm_address_flag",
            "{provider} needs the address of a server. Pass --base-url.",
            provider=preset.label,
        )
    address = _checked_address(given or usual, preset)
    at_home = address == usual.rstrip("/")
    variables = preset.key_variables if at_home else ()
    if given:
        variables = (*variables, KEY_VARIABLE)
    key = next(filter(None, map(_variable, variables)), None)
    if preset.needs_key and not key:
        raise GosError(
            "llm_key_variable",
            "{provider} at {address} needs an API key. Set {variable}.",
            provider=preset.label,
            address=address,
            variable=variables[0],
        )
    workspace = _variable(preset.workspace_variable) if at_home else ""
    return Connection(provider, address, key, workspace)


async def check_connection(provider: Provider, model: str) -> None:
    """Ask for one tiny completion: a model list proves neither the credit nor the model."""
    request = Request(
        model,
        "This is a connection test.",
        'Reply with this JSON and nothing else: {"move": "A", "remark": "OK"}',
        labels=("A",),
    )
    async with faults.within(_CHECK_SECONDS, model):
        reply = await provider.complete(request)
    if reply.refused:
        raise faults.refusal(model)
    if reply.cut_off and not survives_a_cut(reply.text):
        raise faults.cut_off(model)
    if not without_thinking(reply.text):
        raise faults.empty(model)


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip() if name else ""


def _preset(provider: str) -> Preset:
    if provider not in PROVIDERS:
        raise GosError(
            "llm_unknown_provider",
            'There is no provider "{provider}". Choose from: {choices}.',
            provider=provider[:60],
            choices=", ".join(PROVIDERS),
        )
    return PROVIDERS[provider]


def _checked_address(address: str, preset: Preset) -> str:
    if not address:
        raise GosError(
            "llm_no_address", "{provider} needs the address of a server.", provider=preset.label
        )
    if not _is_plain_url(address):
        # It is not quoted, because it may hold a password, or be a key in the wrong field.
        raise GosError(
            "llm_bad_address",
            "The address for {provider} must look like {example}, with no user name, password "
            "or query.",
            provider=preset.label,
            example=preset.base_url or "https://example.com/v1",
        )
    scheme, _, rest = address.partition(":")
    return f"{scheme.lower()}:{rest.rstrip('/')}"


def _is_plain_url(address: str) -> bool:
    if re.search(r"[\s?#\\]", address) or not address.isprintable():
        return False
    try:
        url = urlsplit(address)
        well_formed = url.scheme in ("http", "https") and url.port != 0
    except ValueError:
        return False
    return well_formed and bool(url.hostname) and "@" not in url.netloc

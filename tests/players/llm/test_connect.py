"""Which key is paired with which address. Nothing here opens a connection."""

import pytest

from gos_engine import GosError
from gos_engine.players.llm.connect import connection_from_environment, make_provider
from gos_engine.players.llm.faults import from_editor
from gos_engine.players.llm.presets import PROVIDERS
from gos_engine.players.llm.provider import Connection
from tests.players.llm.scenes import KEY

ELSEWHERE = "https://elsewhere.invalid/v1"
USUAL_KEYS = [
    ("openai", "OPENAI_API_KEY"),
    ("anthropic", "ANTHROPIC_API_KEY"),
    ("gemini", "GOOGLE_API_KEY"),
    ("gemini", "GEMINI_API_KEY"),
    ("deepseek", "DEEPSEEK_API_KEY"),
    ("llamacpp", "LLAMA_API_KEY"),
]


def refusal(make, *arguments):
    with pytest.raises(GosError) as caught:
        make(*arguments)
    return caught.value


@pytest.mark.parametrize(("name", "variable"), USUAL_KEYS)
def test_the_usual_key_is_for_the_usual_address(monkeypatch, name, variable):
    monkeypatch.setenv(variable, f" {KEY}\n")
    usual = PROVIDERS[name].base_url
    assert connection_from_environment(name, None) == Connection(name, usual, KEY)
    assert connection_from_environment(name, usual + "/") == Connection(name, usual, KEY)


@pytest.mark.parametrize("name", PROVIDERS)
def test_another_address_gets_only_the_key_meant_for_it(monkeypatch, name):
    for _, variable in USUAL_KEYS:
        monkeypatch.setenv(variable, KEY)
    if PROVIDERS[name].needs_key:
        assert "Set GOS_API_KEY" in str(refusal(connection_from_environment, name, ELSEWHERE))
    else:
        assert connection_from_environment(name, ELSEWHERE).key is None
    monkeypatch.setenv("GOS_API_KEY", "for-elsewhere")
    assert connection_from_environment(name, ELSEWHERE).key == "for-elsewhere"


def test_the_key_for_a_given_address_goes_to_no_preset(monkeypatch):
    monkeypatch.setenv("GOS_API_KEY", KEY)
    assert connection_from_environment("ollama", None).key is None
    assert "Set OPENAI_API_KEY" in str(refusal(connection_from_environment, "openai", None))


def test_a_providers_own_address_variable_takes_its_key_along(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_BASE_URL", ELSEWHERE)
    assert connection_from_environment("openai", None) == Connection("openai", ELSEWHERE, KEY)
    default = PROVIDERS["openai"].base_url
    assert refusal(connection_from_environment, "openai", default).code == "llm_key_variable"
    assert refusal(connection_from_environment, "compatible", None).code == "llm_address_flag"


@pytest.mark.parametrize(
    "address",
    [
        "host.invalid:8080",
        "ftp://host.invalid",
        "http://",
        "http://host.invalid:port",
        "http://host.invalid:99999",
        "http://[::1",
        "http://host .invalid",
        "http://host.invalid/\x00",
        "http://me:secret@host.invalid",
        "https://host.invalid/v1?key=secret",
        "sk-secret",
    ],
)
def test_a_malformed_address_is_refused_without_being_quoted(address):
    fault = refusal(make_provider, Connection("compatible", address, None))
    assert fault.code == "llm_bad_address"
    assert "secret" not in f"{fault} {fault.details}"


@pytest.mark.parametrize("key", ["sk-two words", "sk-two\nlines", "sk-密钥", "sk-" + "a" * 5000])
def test_a_malformed_key_is_refused_without_being_quoted(key):
    fault = refusal(make_provider, Connection("openai", ELSEWHERE, key))
    assert fault.code == "llm_malformed_key"
    assert "sk-" not in f"{fault} {fault.details}"


@pytest.mark.parametrize("key", [None, "", " \n"])
def test_a_hosted_provider_needs_a_key(key):
    assert refusal(make_provider, Connection("anthropic", ELSEWHERE, key)).code == "llm_no_key"


def test_an_unknown_provider_is_refused_with_the_choices():
    assert "openai, anthropic" in str(refusal(make_provider, Connection("acme", ELSEWHERE, None)))


def test_a_connection_does_not_show_its_key():
    assert KEY not in repr(Connection("openai", ELSEWHERE, KEY))


def test_a_workspace_id_follows_its_key_and_cannot_hold_another_header(monkeypatch):
    for variable in ("ANTHROPIC_API_KEY", "GOS_API_KEY", "ANTHROPIC_WORKSPACE_ID"):
        monkeypatch.setenv(variable, "planted")
    assert connection_from_environment("anthropic", None).workspace == "planted"
    assert connection_from_environment("anthropic", ELSEWHERE).workspace == ""
    connection = Connection("anthropic", ELSEWHERE, KEY, "a\r\nx-api-key: b")
    assert refusal(make_provider, connection).code == "llm_malformed_workspace"


@pytest.mark.parametrize(
    ("failure", "code"),
    [
        ("Blocked", "llm_rate_limit"),
        ("ChatRateLimited", "llm_rate_limit"),
        ("ChatQuotaExceeded", "llm_no_credit"),
        ("Unknown", "llm_outage"),
    ],
)
def test_the_editors_failures_are_told_apart(failure, code):
    assert from_editor(failure, "model", "Its words.").code == code

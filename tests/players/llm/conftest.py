import os

import pytest

from tests.players.llm.mock_server import MockServer

_PROVIDER_PREFIXES = (
    *("OPENAI_", "AZURE_", "ANTHROPIC_", "GOOGLE_", "GEMINI_", "DEEPSEEK_", "OLLAMA_", "LLAMA_"),
    "GOS_API_KEY",
)


@pytest.fixture(autouse=True)
def no_provider_variables(monkeypatch):
    for name in list(os.environ):
        if name.upper().startswith(_PROVIDER_PREFIXES) or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)


@pytest.fixture
def server():
    with MockServer() as running:
        yield running

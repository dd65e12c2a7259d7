"""The providers that a player's name can start with."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Preset:
    label: str
    base_url: str  # empty where the user must give one
    needs_key: bool
    wire: str = "chat"  # a module of `wires`
    key_variables: tuple[str, ...] = ()  # the first that is set wins
    url_variable: str = ""  # moves the provider, and its key with it
    workspace_variable: str = ""


PROVIDERS = {
    "openai": Preset(
        "OpenAI",
        "https://api.openai.com/v1",
        needs_key=True,
        wire="responses",
        key_variables=("OPENAI_API_KEY",),
        url_variable="OPENAI_BASE_URL",
    ),
    "anthropic": Preset(
        "Anthropic",
        "https://api.anthropic.com",
        needs_key=True,
        wire="messages",
        key_variables=("ANTHROPIC_API_KEY",),
        url_variable="ANTHROPIC_BASE_URL",
        workspace_variable="ANTHROPIC_WORKSPACE_ID",
    ),
    "gemini": Preset(
        "Gemini",
        "https://generativelanguage.googleapis.com",
        needs_key=True,
        wire="gemini",
        key_variables=("GOOGLE_API_KEY", "GEMINI_API_KEY"),
        url_variable="GOOGLE_GEMINI_BASE_URL",
    ),
    "deepseek": Preset(
        "DeepSeek",
        "https://api.deepseek.com",
        needs_key=True,
        key_variables=("DEEPSEEK_API_KEY",),
        url_variable="DEEPSEEK_BASE_URL",
    ),
    "ollama": Preset("Ollama", "http://localhost:11434/v1", needs_key=False),
    "llamacpp": Preset(
        "llama.cpp", "http://localhost:8080/v1", needs_key=False, key_variables=("LLAMA_API_KEY",)
    ),
    "compatible": Preset("OpenAI-compatible", "", needs_key=False),
}

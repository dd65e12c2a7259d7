"""The providers that a player's name can start with."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Preset:
    label: str
    base_url: str  # empty where the user must give one
    needs_key: bool


PROVIDERS = {
    "openai": Preset("OpenAI", "https://api.openai.com/v1", needs_key=True),
    "anthropic": Preset("Anthropic", "https://api.anthropic.com", needs_key=True),
    "gemini": Preset("Gemini", "https://generativelanguage.googleapis.com", needs_key=True),
    "deepseek": Preset("DeepSeek", "https://api.deepseek.com", needs_key=True),
    "ollama": Preset("Ollama", "http://localhost:11434/v1", needs_key=False),
    "llamacpp": Preset("llama.cpp", "http://localhost:8080/v1", needs_key=False),
    "compatible": Preset("OpenAI-compatible", "", needs_key=False),
}

"""Taking a key out of whatever a server sends back."""

import logging
import re

# Shorter keys are stand-ins such as "x" or "none", and hiding those would wreck ordinary text.
_SHORTEST_SECRET = 5
_LIBRARIES = ("openai", "anthropic", "google_genai", "httpx2", "httpcore2")


def _spellings(char: str) -> str:
    """A pattern for one character: plain, or escaped as JSON, Python or a URL would."""
    return rf"(?:\\?{re.escape(char)}|(?i:\\u00{ord(char):02x}|%{ord(char):02x}))"


class Redactor(logging.Filter):
    def __init__(self, key: str | None) -> None:
        super().__init__()
        secret = key if key and len(key) >= _SHORTEST_SECRET else ""
        self._pattern = re.compile("".join(map(_spellings, secret)) or "(?!)")
        self._loggers: list[logging.Logger] = []

    def redact(self, text: str) -> str:
        return self._pattern.sub("[key]", text)

    def filter(self, record: logging.LogRecord) -> bool:
        message = record.getMessage()
        if self._pattern.search(message):
            record.msg, record.args = self.redact(message), ()
        if record.exc_info:
            trace = logging.Formatter().formatException(record.exc_info)
            record.exc_info, record.exc_text = None, self.redact(trace)
        return True

    def watch_logs(self) -> None:
        """Cover the libraries imported so far, whose debug logs quote response headers."""
        names = list(logging.root.manager.loggerDict)
        self._loggers = [logging.getLogger(name) for name in names if name.startswith(_LIBRARIES)]
        for logger in self._loggers:
            logger.addFilter(self)

    def release_logs(self) -> None:
        for logger in self._loggers:
            logger.removeFilter(self)

"""Errors that a user can cause."""

from typing import Any


class GosError(Exception):
    """A mistake or fault that the user can act on. Also used, unraised, for warnings.

    `code` is stable and has one `template`. Both are written as literals where the error is made,
    because the extension's list of texts to translate is generated from the source. A detail is
    a name, a number or another `GosError`, never English prose, which could not be translated.
    """

    def __init__(self, code: str, template: str, /, **details: object) -> None:
        super().__init__(template.format(**details))
        self.code = code
        self.details = details

    def __reduce__(self) -> tuple[Any, ...]:
        # Exceptions are rebuilt from `args` by default, which holds the message alone.
        return Exception.__new__, (type(self),), {**vars(self), "args": self.args}


class IllegalMove(GosError):
    """A move that the rules refuse."""

    @property
    def reason(self) -> str:
        """Such as occupied, suicide, ko or off_board. docs/rules.md lists them."""
        return "ko" if self.code == "superko" else self.code

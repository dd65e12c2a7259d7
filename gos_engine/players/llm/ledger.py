"""The record of what a run asks its language models, and the budget of tokens that it may spend."""

import contextlib
import hashlib
import json
import re
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from filelock import FileLock

from gos_engine.players.llm.position_text import estimate_tokens
from gos_engine.players.llm.provider import Exchange
from gos_engine.rules.errors import GosError

_FIRST_LINE = re.compile(rb'\{.*"model": ')


class BudgetSpent(GosError):
    """Nothing was sent, and nobody is at fault."""


@dataclass(frozen=True)
class Ledger:
    """It holds only paths, so that a run's processes can share it. Get one from `open_ledger`."""

    folder: Path  # this run's own, for the lock, the total and who has answered
    transcript: Path | None
    budget: int | None
    labels: Mapping[str, object] = field(default_factory=dict)

    def about(self, **labels: object) -> "Ledger":
        """The same ledger, whose lines also say which game or puzzle they belong to."""
        return replace(self, labels={**self.labels, **labels})

    @property
    def spent(self) -> int:
        with self._locked():
            return int(self._total.read_text())

    def require_budget(self) -> None:
        if self.budget is not None and (spent := self.spent) >= self.budget:
            raise BudgetSpent(
                "llm_budget",
                "The budget of {budget} tokens is used up: {spent} were spent.",
                budget=f"{self.budget:,}",
                spent=f"{spent:,}",
            )

    def has_heard(self, model: str) -> bool:
        """Whether `model` has replied in this run."""
        return self._mark(model).exists()

    def record(self, exchange: Exchange) -> None:
        tokens = exchange.tokens
        if not (tokens or exchange.error):  # or a server that reports none would be asked for ever
            tokens = estimate_tokens(exchange.system + exchange.prompt + exchange.reply)
        line = json.dumps({**self.labels, **asdict(exchange)})
        with self._locked():
            self._total.write_text(str(int(self._total.read_text()) + tokens))
            if not exchange.error:
                self._mark(exchange.model).touch()
            if self.transcript:
                _append(self.transcript, f"{line}\n".encode())

    @property
    def _total(self) -> Path:
        return self.folder / "tokens"

    def _mark(self, model: str) -> Path:
        return self.folder / hashlib.sha256(ascii(model).encode()).hexdigest()

    def _locked(self) -> FileLock:
        return FileLock(self.folder / "lock")


@contextlib.contextmanager
def open_ledger(transcript: Path | None = None, budget: int | None = None) -> Iterator[Ledger]:
    """Lines are added to `transcript`, as JSON Lines. The budget is for this run alone."""
    if transcript:
        transcript = transcript.absolute()
        _append(transcript, b"")
    with tempfile.TemporaryDirectory(prefix="gos-ledger-", ignore_cleanup_errors=True) as folder:
        Path(folder, "tokens").write_text("0")
        yield Ledger(Path(folder), transcript, budget)


def _append(path: Path, line: bytes) -> None:
    try:
        with path.open("ab+") as file:
            size = file.tell()
            file.seek(0)
            if size and not _FIRST_LINE.match(file.readline(4096)):
                raise GosError(
                    "llm_not_a_transcript",
                    "{path} holds something other than a transcript. Name another file.",
                    path=str(path),
                )
            file.seek(max(size - 1, 0))
            # A run that was killed may have left half a line.
            file.write(line if file.read(1) in (b"", b"\n") else b"\n" + line)
    except OSError as error:
        raise GosError(
            "llm_transcript",
            "Cannot write the transcript {path}: {cause}.",
            path=str(path),
            cause=error.strerror or type(error).__name__,
        ) from None

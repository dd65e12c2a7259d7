"""Importing what the `envs` extra installs."""

import contextlib
from collections.abc import Iterator


@contextlib.contextmanager
def from_the_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"This needs {error.name}, which comes with the envs extra. "
            'In the folder of the GOs source, run: pip install ".[envs]"',
            name=error.name,
        ) from error

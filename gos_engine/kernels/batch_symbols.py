"""Names for compiled code that are the same in every process.

numba names a function's machine code after its argument types, and a record type after a counter
of the process. Kernels that two processes cached for different records can then share a name, and
a third process that loads both runs the wrong one.
"""

import hashlib
from typing import Any

from gos_engine.kernels.jit import types


def _by_layout(record: Any) -> tuple[str, tuple[str]]:
    return "Record", (hashlib.sha256(record.name.encode()).hexdigest()[:16],)


def name_records_by_layout() -> None:
    types.Record.mangling_args = property(_by_layout)

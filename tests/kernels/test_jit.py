import os
import subprocess
import sys
from pathlib import Path

import pytest

NAME_RECORDS = """
import sys
import numba, numpy
import gos_engine.kernels.jit
from numba.core.itanium_mangler import mangle_type
for kind in sys.argv[1:]:
    print(mangle_type(numba.from_dtype(numpy.dtype([("field", kind)]))))
"""


def code_names(*kinds):
    command = [sys.executable, "-c", NAME_RECORDS, *kinds]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def test_cached_code_is_named_by_a_records_layout_not_by_its_turn_in_a_process():
    narrow, wide = code_names("int8", "int64")
    assert narrow != wide
    assert code_names("int64", "int8") == [wide, narrow]


DOUBLE = """
from gos_engine.kernels.jit import kernel

@kernel
def double(number):
    return 2 * number

print(double(21), sum(double.stats.cache_hits.values()))
"""
HELD = """
import filelock
from numba.core.caching import IndexDataCacheFile
from gos_engine.kernels.cache import cache_folder

def save(*_):
    try:
        filelock.FileLock(cache_folder() / "saving").acquire(blocking=False)
    except filelock.Timeout:
        print("locked")

IndexDataCacheFile.save = save
"""


@pytest.mark.parametrize("damaged", ["*.nbi", "*.nbc"])
def test_a_truncated_file_in_the_cache_is_compiled_again(tmp_path, damaged):
    script = tmp_path / "double.py"
    script.write_text(DOUBLE)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "PYTHONPATH": str(Path.cwd())}

    def answer_and_hits():
        return subprocess.check_output([sys.executable, script], env=environment).split()

    answer_and_hits()
    (file,) = tmp_path.rglob(damaged)
    file.write_bytes(file.read_bytes()[:100])
    assert answer_and_hits() == [b"42", b"0"]
    assert answer_and_hits() == [b"42", b"1"]


def test_a_kernel_is_saved_only_while_no_other_process_saves_one(tmp_path):
    script = tmp_path / "double.py"
    script.write_text(HELD + DOUBLE)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "PYTHONPATH": str(Path.cwd())}
    printed = subprocess.check_output([sys.executable, script], env=environment)
    assert printed.split() == [b"locked", b"42", b"0"]

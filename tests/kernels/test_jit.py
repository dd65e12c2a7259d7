import subprocess
import sys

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

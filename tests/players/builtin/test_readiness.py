import asyncio
import subprocess
import sys
import threading

import pytest

from gos_engine.analysis.builtin import readiness
from gos_engine.rules.errors import GosError


@pytest.fixture
def cold(monkeypatch, tmp_path):
    """An empty cache, and a child that writes a line to the returned file and does no more."""
    log = tmp_path / "children"
    monkeypatch.setattr(readiness, "_compiling", readiness._Job(readiness._compile_in_child))
    monkeypatch.setattr(readiness, "_loading", readiness._Job(readiness._load))
    monkeypatch.setattr(readiness, "compiled_marker", lambda: tmp_path / "never")
    monkeypatch.setattr(readiness, "_CHILD", f"open({str(log)!r}, 'a').write('ran\\n')")
    return log


def test_waiters_share_one_child_and_outlast_a_cancelled_one(cold, monkeypatch):
    gate = threading.Event()
    gated = readiness._Job(lambda: gate.wait() and readiness._compile_in_child())
    monkeypatch.setattr(readiness, "_compiling", gated)

    async def run():
        first, *others = (asyncio.create_task(readiness.warm_up()) for _ in range(3))
        await asyncio.sleep(0)
        first.cancel()
        await asyncio.sleep(0)
        assert not readiness._loading.succeeded
        gate.set()
        await asyncio.gather(*others, readiness.compile_search())

    asyncio.run(run())
    assert readiness._loading.succeeded
    assert cold.read_text() == "ran\n"


def test_a_failed_compile_names_its_cause_and_is_tried_again(cold, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(readiness, "_CHILD", "raise OSError('No space left on device')")
        with pytest.raises(GosError, match="No space left") as caught:
            asyncio.run(readiness.warm_up())
    assert caught.value.code == "search_failed"
    assert not readiness._loading.succeeded
    asyncio.run(readiness.warm_up())
    assert readiness._loading.succeeded


COMPILE_ONLY = """
import asyncio, sys
from gos_engine.analysis.builtin import analyst, readiness
from gos_engine.players.builtin import levels
asyncio.run(readiness.compile_search())
print(readiness.search_compiled(), readiness._loading.succeeded, "numba" in sys.modules)
"""


def test_compiling_leaves_numba_out_of_this_process():
    done = subprocess.run([sys.executable, "-c", COMPILE_ONLY], capture_output=True, text=True)
    assert done.stdout.split() == ["True", "False", "False"], done.stderr


def test_a_wait_for_the_compiler_is_known_with_its_progress(cold, monkeypatch, tmp_path):
    gate, progress = threading.Event(), tmp_path / "progress"
    monkeypatch.setattr(readiness, "_compiling", readiness._Job(gate.wait))
    monkeypatch.setattr(readiness, "progress_file", lambda: progress)

    async def run():
        readiness.start_compiling()
        assert (readiness.is_awaited(), readiness.compiled_share()) == (False, 0)
        waiting = asyncio.create_task(readiness.warm_up())
        await asyncio.sleep(0)
        progress.write_bytes(bytes(40))
        assert (readiness.is_awaited(), readiness.compiled_share()) == (True, 0.4)
        gate.set()
        await waiting
        assert not readiness.is_awaited()

    asyncio.run(run())

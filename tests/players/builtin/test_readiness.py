import asyncio
import threading

import pytest

from gos_engine.players.builtin import readiness
from gos_engine.rules.errors import GosError


@pytest.fixture
def cold(monkeypatch, tmp_path):
    """An empty cache, and a child that writes a line to the returned file and does no more."""
    log = tmp_path / "children"
    monkeypatch.setattr(readiness, "_loading", None)
    monkeypatch.setattr(readiness, "compiled_marker", lambda: tmp_path / "never")
    monkeypatch.setattr(readiness, "_CHILD", f"open({str(log)!r}, 'a').write('ran\\n')")
    return log


def test_waiters_share_one_child_and_outlast_a_cancelled_one(cold, monkeypatch):
    gate, compile_in_child = threading.Event(), readiness._compile_in_child
    monkeypatch.setattr(readiness, "_compile_in_child", lambda: gate.wait() and compile_in_child())

    async def run():
        first, *others = (asyncio.create_task(readiness.warm_up()) for _ in range(3))
        await asyncio.sleep(0)
        first.cancel()
        await asyncio.sleep(0)
        assert not readiness.search_ready()
        gate.set()
        await asyncio.gather(*others)

    asyncio.run(run())
    assert readiness.search_ready()
    assert cold.read_text() == "ran\n"


def test_a_failed_compile_names_its_cause_and_is_tried_again(cold, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(readiness, "_CHILD", "raise OSError('No space left on device')")
        with pytest.raises(GosError, match="No space left") as caught:
            asyncio.run(readiness.warm_up())
    assert caught.value.code == "search_failed"
    assert not readiness.search_ready()
    asyncio.run(readiness.warm_up())
    assert readiness.search_ready()

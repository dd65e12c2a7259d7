import pytest


@pytest.fixture(autouse=True)
def own_progress(monkeypatch, tmp_path):
    monkeypatch.setenv("GOS_PROGRESS", str(tmp_path / "progress.json"))

import importlib.util
import os
import re
import secrets
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

with_ray = pytest.mark.skipif(
    not os.environ.get("GOS_TEST_RAY"), reason="opt in with GOS_TEST_RAY=1, after pip install ray"
)


def run(*arguments, cwd=ROOT / "examples"):
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def assert_it_learned(output):
    first, *_, last = map(float, re.findall(r"([\d.]+)% of games", output))
    assert first < 60
    assert last > 80


def test_self_play_learns_to_beat_random_play():
    assert_it_learned(run("self_play.py", "--updates", "40"))


@pytest.mark.skipif(not importlib.util.find_spec("sb3_contrib"), reason="pip install sb3-contrib")
def test_the_ppo_example_trains_and_is_rated(tmp_path):
    output = run(ROOT / "examples" / "ladder_ppo.py", "--steps", "1", "--games", "2", cwd=tmp_path)
    assert re.search(r"\| ladder_ppo:Agent +\| +-?\d+ \|.* of 6 ", output)
    assert "Forfeits" not in output


@with_ray
def test_ray_actors_collect_the_games():
    output = run("ray_self_play.py", "--updates", "40")
    assert_it_learned(output)
    assert "2 actors collected" in output


@with_ray
def test_the_ray_example_joins_a_cluster_at_an_address(monkeypatch):
    monkeypatch.setenv("RAY_AUTH_MODE", "token")
    monkeypatch.setenv("RAY_AUTH_TOKEN", secrets.token_hex(32))
    script = """
import subprocess, sys
from ray_self_play import local_ray
with local_ray(2) as address:
    command = [sys.executable, "ray_self_play.py", "--updates", "40", "--address", address]
    subprocess.run(command, check=True)
"""
    assert_it_learned(run("-c", script))

import os
import shutil
import subprocess
import sys
import zipfile

# An editable install would otherwise find the checkout again.
PROGRAM = """
import sys
sys.path[:] = [sys.argv.pop(1), *(entry for entry in sys.path if entry != {checkout!r})]
sys.modules.update(dict.fromkeys(["numba", "openai", "anthropic", "google", "pettingzoo"]))
import gos_engine.cli
assert gos_engine.cli.__file__.startswith(sys.path[0])
gos_engine.cli.main()
"""


def test_the_wheel_plays_easy_away_from_the_checkout_and_without_numba(pytestconfig, tmp_path):
    checkout = pytestconfig.rootpath
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=checkout, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        shipped = {name for name in wheel.namelist() if name.startswith("gos_engine/")}
    files = (checkout / "gos_engine").rglob("*.*")
    source = {path.relative_to(checkout).as_posix() for path in files}
    assert shipped == {name for name in source if "__pycache__" not in name}
    assert "gos_engine/web/built/index.html" in shipped

    program = PROGRAM.format(checkout=os.fspath(checkout))
    command = [sys.executable, "-c", program, tmp_path / "site", "play", "--level", "easy"]
    run = subprocess.run(command, input="4,4\n", capture_output=True, text=True, cwd=tmp_path)
    assert "2. white" in run.stdout, run.stderr


def test_without_node_the_wheel_builds_and_gos_web_says_what_is_missing(pytestconfig, tmp_path):
    checkout, copy = pytestconfig.rootpath, tmp_path / "copy"
    for name in ("gos_engine", "scripts"):
        shutil.copytree(checkout / name, copy / name, ignore=shutil.ignore_patterns("built"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(checkout / name, copy)
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=copy, check=True, env=os.environ | {"PATH": str(tmp_path)})
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    program = PROGRAM.format(checkout=os.fspath(checkout))
    command = [sys.executable, "-c", program, tmp_path / "site", "web", "--no-open"]
    run = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert (run.returncode, "needs Node.js" in run.stderr) == (1, True)

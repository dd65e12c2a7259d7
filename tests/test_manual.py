"""The manual's examples, run as a reader would: from an installed wheel, away from the checkout."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from gos_engine.kernels.cache import cache_folder

ROOT = Path(__file__).parent.parent


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


PAGES = [it for it in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]) if blocks(it, "python")]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Runs a program of a new environment, which borrows this one's other packages."""
    home = tmp_path_factory.mktemp("reader")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", home]
    subprocess.run(build, cwd=ROOT, check=True)
    venv.create(home / "venv", symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": home / "venv", "platbase": home / "venv"})
    install = [sys.executable, "-m", "uv", "pip", "install", "--no-deps", "--offline", "--no-cache"]
    subprocess.run([*install, "--python", home / "venv", *home.glob("*.whl")], check=True)
    # Python does not follow the .pth files in there, and so never finds the checkout.
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"), "utf-8")
    # The kernels are cached by their content, so those that other tests compiled will serve.
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache_folder().parent), "PYTHONPATH": ""}

    def run(program, *arguments, cwd):
        command = [shutil.which(program, path=paths["scripts"]), *arguments]
        done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    found = run("python", "-c", "import gos_engine; print(gos_engine.__file__)", cwd=home)
    assert Path(found.strip()).resolve().is_relative_to(home.resolve())
    return run


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_python_examples_run_and_print_what_they_say(page, installed, tmp_path):
    examples = blocks(page, "python")
    script = "import sys\nfor example in sys.argv[1:]: exec(example, {})"
    promised = re.findall(r"print\(.*\)  # (.*)", "".join(examples))
    assert installed("python", "-c", script, *examples, cwd=tmp_path).splitlines() == promised


def test_the_arenas_commands_run(installed, tmp_path):
    for line in blocks(ROOT / "docs" / "arena.md", "sh")[0].splitlines():
        assert "Easy" in installed(*shlex.split(line), cwd=tmp_path)
    assert {"ratings.md", "ratings.svg", "Exam1"} == {it.name for it in tmp_path.iterdir()}

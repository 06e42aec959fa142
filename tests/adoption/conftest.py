"""These tests use limbwise as a new user would. HIGHWAY names a folder that holds hwy/, and CXX the compiler."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
COMPILER = os.environ.get("CXX", "g++")
HIGHWAY = Path(os.environ.get("HIGHWAY", ROOT / "build/headers")).resolve()
STRICT = ["-Wall", "-Wextra", "-Wconversion", "-Wpedantic", "-Werror", "-fno-exceptions", "-fno-rtti"]
COMPILE = [COMPILER, "-std=c++20", f"-I{ROOT}/include", f"-isystem{HIGHWAY}"]


def attempt(*command, cwd=None, **environment):
    env = os.environ | {"LC_ALL": "C.UTF-8"} | environment
    return subprocess.run(command, cwd=cwd, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def run(*command, **options):
    done = attempt(*command, **options)
    assert done.returncode == 0, done.stdout[-6000:]
    return done.stdout


def snippets(page, language):
    path = next(path for path in PAGES if path.stem == page)
    return re.findall(rf"^```{language}\n(.*?)^```", path.read_text(), re.MULTILINE | re.DOTALL)


def write_files(page, folder):
    """A snippet whose first line names a file is that whole file."""
    for text in snippets(page, "(?:cpp|cmake)"):
        if named := re.match(r"(?://|#) (\w+\.\w+)\n", text):
            (folder / named[1]).write_text(text)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A folder with a git repository of the source in limbwise/."""
    folder = tmp_path_factory.mktemp("a user")
    source = folder / "limbwise"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns("build", ".git", ".*_cache", "__pycache__"))
    git = ["git", "-c", "user.name=limbwise", "-c", "user.email=", "-C", source]
    for command in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        run(*git, *command)
    (folder / "highway").symlink_to(HIGHWAY)
    return folder

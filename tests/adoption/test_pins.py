"""Third-party downloads are pinned and verifiable. These tests need no network and no compiler."""

import re

import pytest
from conftest import ROOT

CONDA_NAME_BY_CMAKE_NAME = {
    "hwy": "libhwy",
    "BoostHeaders": "libboost-headers",
    "Catch2": "catch2",
    "benchmark": "benchmark",
}


def read_without_comments(path):
    return re.sub(r"(?m)(^|\s)#.*", "", path.read_text())


def find_cmake_files():
    directories = [path for path in ROOT.glob("[!.]*/") if not path.name.startswith("build")]
    nested_files = [
        path
        for directory in directories
        if not (directory / "CMakeCache.txt").exists()
        for pattern in ("CMakeLists.txt", "*.cmake", "*.cmake.in")
        for path in directory.rglob(pattern)
    ]
    return [ROOT / "CMakeLists.txt", *nested_files]


def test_every_cmake_download_has_a_sha256():
    downloads = [
        (path, arguments)
        for path in find_cmake_files()
        for arguments in re.findall(r"\w\s*\(([^()]*)\)", read_without_comments(path))
        if re.search(r"\b(URL|DOWNLOAD|GIT_REPOSITORY)\s", arguments)
    ]
    assert len(downloads) >= len(CONDA_NAME_BY_CMAKE_NAME)
    for path, arguments in downloads:
        assert re.search(r"\b(URL|EXPECTED)_HASH\s+SHA256=[0-9a-f]{64}\b", arguments), (
            f"{path.relative_to(ROOT)}: download without a SHA256: {arguments}"
        )


def test_conda_and_cmake_versions_match():
    environment = read_without_comments(ROOT / "environment.yml").partition("dependencies:")[2]
    conda_versions = dict(re.findall(r"- ([\w-]+)=?(\S*)", environment))
    dependencies = read_without_comments(ROOT / "cmake/Dependencies.cmake")
    # Sets, because Boost's URL contains the version twice: 1.2.3 and 1_2_3.
    cmake_versions = {
        CONDA_NAME_BY_CMAKE_NAME[name]: {".".join(parts) for parts in re.findall(r"(\d+)[._](\d+)[._](\d+)", url)}
        for name, url in re.findall(r"set\(limbwise_source_(\w+)\s+URL\s+(\S+)", dependencies)
    }
    assert cmake_versions.keys() == set(CONDA_NAME_BY_CMAKE_NAME.values())
    assert cmake_versions == {name: {version} for name, version in conda_versions.items()}


def test_every_action_has_a_commit_hash_and_a_version_comment():
    workflows = "\n".join(path.read_text() for path in ROOT.glob(".github/workflows/*.y*ml"))
    actions = re.findall(r"(?m)^[ -]*uses:\s*(.*)", workflows)
    assert actions
    for action in actions:
        assert re.fullmatch(r"[\w./-]+@[0-9a-f]{40} # v\d+\.\d+\.\d+", action), (
            f"expected 'owner/name@<commit hash> # vX.Y.Z', got {action!r}"
        )


@pytest.mark.parametrize("requirements_path", ["bench/requirements.txt", "tests/adoption/requirements.txt"])
def test_every_python_requirement_has_an_exact_version(requirements_path):
    lines = read_without_comments(ROOT / requirements_path).splitlines()
    requirements = [line.strip() for line in lines if line.strip() and not line.startswith("-r ")]
    assert requirements
    for requirement in requirements:
        assert re.fullmatch(r"[\w.-]+==\d+(\.\d+)*", requirement), f"expected 'name==version', got {requirement!r}"

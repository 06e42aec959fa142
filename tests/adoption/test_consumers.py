"""Every way into a user's build, by the manual's own snippets."""

import json

import pytest
from conftest import COMPILE, COMPILER, HIGHWAY, ROOT, STRICT, attempt, run, snippets, write_files

ANSWER = f"{pow(3, -1, 2**127 - 1)} times 3 is 1\n"
FROM_GIT, FROM_ARCHIVE, FROM_PREFIX = snippets("installing", "cmake")
INSTALL, WITHOUT_CMAKE = snippets("installing", "sh")


@pytest.fixture(scope="module")
def installed(home):
    write_files("first-steps", home)
    run("bash", "-ec", INSTALL, cwd=home)
    return home


def configure(home, folder, way, *options):
    write_files("first-steps", folder)
    lists = folder / "CMakeLists.txt"
    lists.write_text(lists.read_text().replace("add_subdirectory(limbwise)", way))
    archive = next(home.glob("limbwise-build/*.tar.gz"))
    places = [f"-Drepository={home / 'limbwise'}", "-Dcommit=HEAD", f"-Darchive={archive}"]
    # A scan for modules adds flags that are CMake's own.
    settings = ["-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DCMAKE_CXX_SCAN_FOR_MODULES=OFF"]
    return attempt("cmake", "-B", "build", *settings, *places, *options, cwd=folder)


def check_build(folder, configured):
    assert configured.returncode == 0, configured.stdout
    (entry,) = json.loads((folder / "build/compile_commands.json").read_text())
    flags = {word for word in entry["command"].split() if word.startswith("-") and not word.startswith("-I")}
    assert flags <= {"-isystem", "-std=gnu++20", "-o", "-c"}
    run("cmake", "--build", "build", cwd=folder)
    assert run(folder / "build/app") == ANSWER
    run("cmake", "--install", "build", "--prefix", "unwanted", cwd=folder)
    assert not (folder / "unwanted").exists()


def test_first_steps(home):
    write_files("first-steps", home)
    (commands,) = snippets("first-steps", "sh")
    assert run("bash", "-ec", commands, cwd=home).endswith(ANSWER)


@pytest.mark.parametrize("way", [FROM_GIT, FROM_ARCHIVE], ids=["git", "archive"])
def test_fetch_content(installed, tmp_path, way):
    options = [f"-DFETCHCONTENT_SOURCE_DIR_HWY={HIGHWAY}", "-DBUILD_TESTING=ON"]
    check_build(tmp_path, configure(installed, tmp_path, way, *options))


def test_a_moved_prefix(installed, tmp_path):
    run("cmake", "--install", installed / "limbwise-build", "--prefix", tmp_path / "first")
    prefix = (tmp_path / "first").rename(tmp_path / "second")
    check_build(tmp_path, configure(installed, tmp_path, FROM_PREFIX, f"-DCMAKE_PREFIX_PATH={prefix}"))


@pytest.mark.parametrize("version", ["0.4", "0.9"])
def test_another_minor_version_is_refused(installed, tmp_path, version):
    way = f"find_package(limbwise {version} REQUIRED)"
    assert "compatible" in configure(installed, tmp_path, way, f"-DCMAKE_PREFIX_PATH={installed / 'prefix'}").stdout


def test_without_cmake(installed):
    assert run("bash", "-ec", WITHOUT_CMAKE, cwd=installed) == 2 * ANSWER


def test_the_archive_has_the_source_and_no_build(installed):
    listed = run("tar", "-tf", next(installed.glob("limbwise-build/*.tar.gz"))).split()
    files = {name.split("/", 1)[1] for name in listed if not name.endswith("/")}
    assert files == set(run("git", "ls-files", cwd=installed / "limbwise").split())


def test_the_port_has_the_projects_version():
    version = json.loads((ROOT / "packaging/vcpkg/limbwise/vcpkg.json").read_text())["version"]
    assert f"project(limbwise VERSION {version} " in (ROOT / "CMakeLists.txt").read_text()


def test_conan(installed, tmp_path):
    # It stands in for Conan Center's.
    (tmp_path / "highway.py").write_text(f"""
import shutil
from conan import ConanFile
class Highway(ConanFile):
    name, version, package_type = "highway", "1.2.0", "header-library"
    def package(self): shutil.copytree({str(HIGHWAY / "hwy")!r}, self.package_folder + "/include/hwy")
""")
    for command in (
        ["profile", "detect"],
        ["create", "highway.py", "--no-remote"],
        ["create", installed / "limbwise", "--no-remote", "-s", "compiler.cppstd=20"],
        ["install", "--requires=limbwise/[*]", "--no-remote", "-s", "compiler.cppstd=20", "-g", "PkgConfigDeps"],
    ):
        run("conan", *command, cwd=tmp_path, CONAN_HOME=str(tmp_path / "conan"))
    flags = run("pkg-config", "--cflags", "limbwise", PKG_CONFIG_PATH=str(tmp_path)).split()
    run(COMPILER, "-std=c++20", *flags, installed / "main.cpp", cwd=tmp_path)
    assert run(tmp_path / "a.out") == ANSWER


def test_compiling_once(tmp_path):
    write_files("installing", tmp_path)
    run(COMPILER, "-std=c++20", f"-I{ROOT}/include", *STRICT, "-O2", "-c", "user.cpp", cwd=tmp_path)
    assert "IncludeInstantiateX25519HppInOneFile" in attempt(COMPILER, "user.o", cwd=tmp_path).stdout
    run(*COMPILE, *STRICT, "crypto.cpp", "user.o", cwd=tmp_path)
    run(tmp_path / "a.out")


def test_the_other_light_schemes(tmp_path):
    (tmp_path / "code.cpp").write_text(
        "#include <limbwise/instantiate/x448.hpp>\n#include <limbwise/instantiate/ed25519.hpp>"
    )
    run(*COMPILE, *STRICT, "code.cpp", ROOT / "tests/adoption/light_user.cpp", cwd=tmp_path)
    run(tmp_path / "a.out")


@pytest.mark.parametrize("header", sorted(ROOT.glob("include/limbwise/*.hpp")), ids=lambda path: path.stem)
def test_a_header_compiles_alone(header):
    run(*COMPILE, *STRICT, "-fsyntax-only", "-include", header, "-xc++", "/dev/null")


def test_the_reference_has_the_public_calls(installed):
    run("cmake", "--build", "limbwise-build", "--target", "reference", cwd=installed)
    pages = installed / "limbwise-build/reference"
    assert "transform_vartime" in (pages / "namespacelimbwise.html").read_text()
    assert "ladder_batch" in (pages / "classlimbwise_1_1KummerLine.html").read_text()
    assert not list(pages.glob("*detail*"))

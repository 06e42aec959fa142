"""Platforms and environments that the other tests cannot run on. Zig's compiler brings their system headers."""

import re
import sys

import pytest
from conftest import COMPILE, HIGHWAY, ROOT, STRICT, run

ZIG = [sys.executable, "-m", "ziglang", "c++", "-std=c++20", f"-I{ROOT}/include", "-isystem", HIGHWAY]
# It draws randomness and opens a secret scope.
GENERATE_KEY = """#include <limbwise/light.hpp>
auto generate_key() { return limbwise::secretly([] { return limbwise::light::X25519::SecretKey::generate(); }); }
"""
ALL_HEADERS = "".join(f"#include <limbwise/{path.name}>\n" for path in sorted(ROOT.glob("include/limbwise/*.hpp")))
# The function that reports DIT on each Arm system.
TARGETS = {
    "x86_64-linux-musl": None,
    "x86_64-freebsd": None,
    "x86_64-netbsd": None,
    "aarch64-linux-musl": "getauxval",
    "aarch64-freebsd": "elf_aux_info",
    "aarch64-netbsd": "sysctlbyname",
    "aarch64-openbsd": "elf_aux_info",
    "aarch64-macos": "sysctlbyname",
}


def compile_to_assembly(directory, command):
    (directory / "user.cpp").write_text(GENERATE_KEY)
    run(*command, "-O2", "-S", "user.cpp", "-o", "user.s", cwd=directory, ZIG_GLOBAL_CACHE_DIR=str(directory))
    return (directory / "user.s").read_text()


@pytest.mark.parametrize("target", TARGETS)
def test_a_system_gives_randomness_and_the_timing_mode(target, tmp_path):
    assembly = compile_to_assembly(tmp_path, [*ZIG, "-target", target, "-g0"])
    assert "getentropy" in assembly
    if query := TARGETS[target]:
        assert query in assembly
        instructions = [line.split()[0] for line in assembly.splitlines() if re.match(r"\t(msr|dsb|isb)\b", line)]
        assert "msr dsb isb" in " ".join(instructions)


def test_apx_registers_are_cleared(tmp_path):
    compile_to_assembly(tmp_path, [*COMPILE, "-march=diamondrapids" if "clang" not in COMPILE[0] else "-mapxf"])
    # The assembler's own encoding of each instruction must be in the object code.
    (tmp_path / "expected.s").write_text("".join(f"xor %r{n}d, %r{n}d\n" for n in range(16, 32)))
    code = {}
    for name in ("user", "expected"):
        run(*ZIG[:3], "cc", "-c", f"{name}.s", "-o", f"{name}.o", cwd=tmp_path, ZIG_GLOBAL_CACHE_DIR=str(tmp_path))
        run("objcopy", "-O", "binary", "--only-section=.text", f"{name}.o", f"{name}.bin", cwd=tmp_path)
        code[name] = (tmp_path / f"{name}.bin").read_bytes()
    assert len(code["expected"]) == 64
    assert code["expected"] in code["user"]


@pytest.mark.parametrize("standard", ["c++20", "c++23", "c++26"])
def test_every_header_compiles_after_qts_macros(standard, tmp_path):
    macros = (
        "#define emit\n#define slots\n#define signals public\n#define foreach Q_FOREACH\n#define forever for (;;)\n"
    )
    (tmp_path / "user.cpp").write_text(macros + ALL_HEADERS)
    run(*COMPILE, *STRICT, f"-std={standard}", "-fsyntax-only", "user.cpp", cwd=tmp_path)


def test_bare_metal_zeroizes_the_bytes_that_are_named(tmp_path):
    (tmp_path / "user.cpp").write_text("""#include <limbwise/lanes/secretly.hpp>
    volatile char* secret;
    [[gnu::noinline]] void store_secret() {
      volatile char frame[400];
      frame[0] = 7;
      asm("" : "=r"(secret) : "0"(frame));
    }
    int main() {
      static_assert(!limbwise::detail::kMeasuresStack);
      limbwise::secretly([] { store_secret(); });
      if (*secret != 7) return 1;
      limbwise::secretly<1024>([] { store_secret(); });
      return *secret;
    }""")
    run(*COMPILE, "-O2", "-U__unix__", "user.cpp", cwd=tmp_path)
    run(tmp_path / "a.out")


def test_a_file_for_a_newer_cpu_starts_on_an_older_one(tmp_path):
    """Its long prime has a static initialiser."""
    (tmp_path / "newer.cpp").write_text(
        '#include <limbwise/field.hpp>\nlimbwise::Field<limbwise::Prime<"2^607 - 1">> x;'
    )
    (tmp_path / "main.cpp").write_text("int main() {}")
    run(*COMPILE, "-O2", "-march=icelake-server", "-c", "newer.cpp", cwd=tmp_path)
    run(*COMPILE, "main.cpp", "newer.o", "-static-libstdc++", cwd=tmp_path)
    run("qemu-x86_64", "-cpu", "Nehalem", tmp_path / "a.out")


def test_no_header_uses_a_name_of_qts():
    """An empty macro can also vanish without an error."""
    for header in ROOT.glob("include/**/*.hpp"):
        code = re.sub(r"//.*|#include.*", "", header.read_text())
        assert not re.findall(r"\b(?:emit|slots|signals|foreach|forever)\b", code), header


def test_no_header_has_a_guarded_static():
    """A child of fork can inherit the guard of a function-local static while it is held."""
    for header in ROOT.glob("include/**/*.hpp"):
        if header.name != "once.hpp":
            assert not re.findall(r"^ +(?:\[\[\w+\]\] )?static const [^(;]* k[A-Z]\w*", header.read_text(), re.M), (
                header
            )


def test_the_manual_warns_that_go_cannot_verify_an_empty_context():
    assert re.search(r"Go's\s+`crypto/ed25519`", (ROOT / "docs/signatures.md").read_text())

"""The first error for a likely mistake names its cause. tests/errors/ has the bad declarations."""

import re

import pytest
from conftest import COMPILE, COMPILER, ROOT, attempt

LIGHT = "#include <limbwise/light.hpp>\nusing namespace limbwise::light;\n"
FIELD = """#include <limbwise/field.hpp>
namespace lw = limbwise;
using F = lw::Field<lw::Prime<"2^31 - 1">>;
F xs[4];
"""
MISTAKES = {
    "a typo in a prime": (FIELD, 'lw::Field<lw::Prime<"2^255 - 21">> x', "this number is not prime"),
    "lost superscripts": (FIELD, 'lw::Prime<"2127 - 1"> p', "lost its superscripts"),
    "a prime without quotes": (FIELD, "lw::Prime<2^130 - 5> p", "WriteTheNumberInQuotes"),
    "two fields": (FIELD, 'F() + lw::Field<lw::Prime<"251">>()', "ElementsOfDifferentFieldsDoNotMix"),
    "a branch on lanes": (FIELD, "lw::transform([](auto x) { return is_zero(x) ? x : x; }, xs, xs)", "cannot branch"),
    "a formula that is not generic": (FIELD, "lw::transform([](F x) { return x; }, xs, xs)", "one `auto` parameter"),
    "a wrong length": (
        LIGHT,
        "X25519::SecretKey::from_bytes(std::array<std::uint8_t, 31>())",
        "WrongLength",
    ),
    "two schemes": (LIGHT, "X25519::SecretKey::generate().agree(X448::PublicKey())", "KeysOfDifferentSchemesDoNotMix"),
    "a literal as a message": (LIGHT, 'Ed25519::SigningKey::generate().sign("hello")', "PassALiteralAsAStringView"),
}
USE = "#include <limbwise/x25519.hpp>\nauto key = limbwise::X25519::SecretKey::generate();\n"


def errors(folder, text, command):
    """Each with the lines that follow it."""
    (folder / "user.cpp").write_text(text)
    done = attempt(*command, "-fsyntax-only", "user.cpp", cwd=folder)
    assert done.returncode != 0
    return re.split(r": (?:fatal )?error: ", done.stdout)[1:]


@pytest.mark.parametrize("mistake", MISTAKES)
def test_in_code(mistake, tmp_path):
    start, statement, cause = MISTAKES[mistake]
    first = errors(tmp_path, f"{start}int main() {{ {statement}; }}", COMPILE)[0]
    assert cause in "".join(first.splitlines()[:6])


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-std=c++17", "Compile with -std=c++20"),
        ("-U__clang__ -U__GNUC__ -D__GNUC__=15", "Use g++ 16"),
        ("-U__clang__ -D__clang__ -U__clang_major__ -D__clang_major__=14", "clang is too old"),
        ("-U__clang__ -U__GNUC__ -ffreestanding", "compiler is not supported"),
        ("-Iold", "Highway is too old"),
    ],
)
def test_in_the_build(flags, cause, tmp_path):
    # Before 1.2, base.h has no version.
    (tmp_path / "old/hwy").mkdir(parents=True)
    (tmp_path / "old/hwy/base.h").touch()
    (tmp_path / "old/hwy/detect_targets.h").touch()
    (only,) = errors(tmp_path, USE, [*COMPILE, *flags.split()])
    assert cause in only.splitlines()[0]


def test_a_missing_highway(tmp_path):
    (only,) = errors(tmp_path, USE, [COMPILER, "-std=c++20", f"-I{ROOT}/include"])
    assert "Highway's headers are missing" in only.splitlines()[0]

"""Runs each page's C++ snippets in turn, as the body of one function."""

import re

import pytest
from conftest import COMPILE, PAGES, ROOT, STRICT, run, snippets

# For each page: its headers, what its snippets take for granted, and what holds after them.
CONTEXTS = {
    "README": (
        "x25519 field",
        """const auto received = lw::X25519::SecretKey::generate().public_key();
           const std::string message = "hello";
           std::size_t used = 0;
           const auto use = [&](const auto& bytes) { used = bytes.size(); };
           using Given = lw::Field<lw::Prime<"2^256 - 2^224 + 2^192 + 2^96 - 1">>;
           const Given a = 1, b = 2;
           std::vector<Given> out(9), xs(9, 3), ys(9, 4);""",
        "used == 32 && valid && z == 3 && out[8] == 15 && Toy::kSize == 8",
    ),
    "curves": (
        "curves x25519",
        """const std::uint8_t scalar[] = {1};
           const lw::Field<lw::Prime<"2^251 - 9">> u = 3;""",
        "lw::audit<Dh>() && x == u && TwoWay::kSize == 32",
    ),
    "edwards": (
        "curves",
        "const std::array<std::uint8_t, 57> received{1}, secret{5};",
        "Curve::Point::from_bytes(received).has_value()",
    ),
    "fields": ("", "", "3 * y == square(x + 1)"),
    "key-agreement": (
        "x25519",
        """using Dh = lw::X25519;
           const Dh::SecretKey keys[] = {Dh::SecretKey::generate()};
           const Dh::PublicKey peers[] = {keys[0].public_key()};
           std::optional<Dh::SharedSecret> results[1];
           Dh::Bytes out[1], secrets[1]{}, us[1]{};""",
        "sized && results[0] && out[0] != us[0]",
    ),
    "lanes": (
        "field",
        """using F = lw::Field<lw::Prime<"2^61 - 1">>;
           const std::vector<F> xs(9, 3), ys(9, 4);""",
        "out[8] == 15",
    ),
    "large-integers": (
        "big_uint",
        """lw::BigUint<2048>::Bytes bytes{};
           bytes.back() = 101;
           const lw::BigUint<2048> base = 2, exponent = 100;""",
        "n == N(101)",
    ),
    "security": (
        "field",
        """using F = lw::Field<lw::Prime<"2^61 - 1">>;
           const F a = 2, x = 5, b = 2, c = 3;""",
        "share == 4",
    ),
    "signatures": (
        "ed25519",
        """const std::string message = "hello", label = "mail", pieces[] = {"he", "llo"};
           const auto other = lw::Ed25519::SigningKey::generate();
           const auto public_key = other.public_key();
           const auto bytes = public_key.bytes();
           std::vector<lw::Ed25519::Signature> signatures(100);
           const std::vector<std::string> messages(100);""",
        "!valid && !all && sized && Ed::verify(keys[99].public_key(), messages[99], signatures[99])",
    ),
}
# test_consumers.py builds their whole files.
WHOLE_FILES = ["first-steps", "installing"]
INCLUDE = re.compile(r"^#include.*\n", re.MULTILINE)


@pytest.mark.parametrize("page", [p.stem for p in PAGES if snippets(p.stem, "cpp") and p.stem not in WHOLE_FILES])
def test_page(page, tmp_path):
    headers, given, holds = CONTEXTS[page]
    body = "".join(snippets(page, "cpp"))
    (tmp_path / "page.cpp").write_text(
        "#include <iostream>\n#include <vector>\n"
        + "".join([*INCLUDE.findall(body), *(f"#include <limbwise/{header}.hpp>\n" for header in headers.split())])
        + f"namespace lw = limbwise;\nint main() {{\n{given}\n{INCLUDE.sub('', body)}\nreturn {holds} ? 0 : 1;\n}}\n"
    )
    run(*COMPILE, *STRICT, "-Wno-unused", "page.cpp", cwd=tmp_path)
    run(tmp_path / "a.out")


def test_finding_a_curve():
    (commands,) = snippets("curves", "sh")
    found = run("bash", "-ec", commands, cwd=ROOT)
    assert "KummerLine<" in found and "MontgomeryCurve<" in found


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.stem)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", re.sub(r"(?s)```.*?```", "", page.read_text())):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]

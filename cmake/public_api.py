"""Doxygen's filter. Prints a header's declarations outside `detail`, and those inside with a /// comment."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path


def paragraphs(text: str) -> Iterator[tuple[list[str], str]]:
    """Gives each with the namespaces around it. It relies on clang-format's layout."""
    scopes: list[str] = []
    for part in re.split(r"^(namespace [\w:]* ?\{|\}  // namespace.*)$", text, flags=re.MULTILINE):
        if opened := re.fullmatch(r"namespace ([\w:]*) ?\{", part):
            scopes.append(opened[1])
        elif part.startswith("}  // namespace"):
            scopes.pop()
        else:
            yield from ((scopes, paragraph.strip()) for paragraph in re.split(r"\n\n(?=\S)", part))


def main() -> None:
    for scopes, paragraph in paragraphs(Path(sys.argv[1]).read_text(encoding="utf-8")):
        namespace, hidden, _ = "::".join(scopes).partition("::detail")
        if not scopes or paragraph.startswith("using detail::") or (hidden and not paragraph.startswith("///")):
            continue
        shown = re.sub(r"^ *friend [\w:<> ]+;$|detail::|\[\[[^]]*\]\] ", "", paragraph, flags=re.MULTILINE)
        print(f"namespace {namespace} {{\n{shown}\n}}")


if __name__ == "__main__":
    main()

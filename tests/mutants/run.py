#!/usr/bin/env python3
"""Plants each fault of mutants.toml in a copy of its header, and requires that the proof or a test notices."""

import argparse
import re
import shlex
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
HEADERS = HERE.parents[1] / "include"
CAUGHT = ("by a test", "by the proof")
SURVIVED = "SURVIVED"


def commands_for(build: Path, test: str) -> tuple[list[str], list[str]]:
    """How Ninja compiles that file of tests, and links its program."""
    listing = subprocess.run(
        ["ninja", "-C", build, "-t", "commands"], check=True, capture_output=True, text=True
    ).stdout
    commands = [[word for word in shlex.split(line) if word not in (":", "&&")] for line in listing.splitlines()]
    compiling = next(words for words in commands if words[-1].endswith(f"/{test}.cpp") and "_tests.dir/" in words[-3])
    own = compiling[-3]
    linker, *rest = next(words for words in commands if own in words and "-c" not in words)
    # First, since the linker keeps the first copy of an inline function.
    return compiling, [linker, own, *(word for word in rest if word != own)]


def verdict(build: Path, header: str, old: str, new: str, test: str) -> str:
    text = (HEADERS / "limbwise" / header).read_text()
    if text.count(old) != 1:
        return f"NOT PLANTED: its text occurs {text.count(old)} times"
    compiling, linking = commands_for(build, test)
    with tempfile.TemporaryDirectory() as folder:
        mutated = Path(folder, "limbwise", header)
        mutated.parent.mkdir(parents=True)
        mutated.write_text(text.replace(old, new))
        replaced = {
            compiling[-3]: f"{folder}/test.o",
            compiling[compiling.index("-MF") + 1]: f"{folder}/test.d",
            linking[linking.index("-o") + 1]: f"{folder}/test",
            "-O2": "-O0",
            "-Werror": "-w",
        }
        for compiler, *words in compiling, linking:
            command = [compiler, f"-I{folder}", *(replaced.get(word, word) for word in words)]
            built = subprocess.run(command, cwd=build, capture_output=True, errors="replace", check=False)
            if built.returncode != 0:
                proof = re.search(
                    r"static.assert\w* failed.*(limbwise:|proof)|static.assert\w* failed$", built.stderr, re.MULTILINE
                )
                return CAUGHT[1] if proof else "NOT BUILT: " + built.stderr[:2000]
        command = [f"{folder}/test", "--rng-seed", "1", "--abort", "-#", f"[#{test}]"]
        ran = subprocess.run(["timeout", "600", *command], capture_output=True, errors="replace", check=False)
        if ran.returncode == 0:
            return SURVIVED
        return CAUGHT[0] if ran.returncode != 124 and "FAILED" in ran.stdout else f"NOT JUDGED: status {ran.returncode}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a finished build of the tests, by Ninja")
    parser.add_argument("--only", default="", help="a pattern for the headers")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    listed = tomllib.loads((HERE / "mutants.toml").read_text())["mutants"]
    mutants = [mutant for mutant in listed if re.search(options.only, mutant[0])]
    caught = 0
    with ThreadPoolExecutor(options.jobs) as pool:
        for mutant, outcome in zip(
            mutants, pool.map(lambda mutant: verdict(options.build, *mutant), mutants), strict=True
        ):
            print(f"{mutant[0]}: {mutant[1][:50]}: {outcome}", flush=True)
            caught += outcome in CAUGHT
        # Without a fault each file must pass, or its failures mean nothing.
        controls = {test: (header, old, old, test) for header, old, _, test in mutants}.values()
        if failing := [
            control[3]
            for control, outcome in zip(
                controls, pool.map(lambda control: verdict(options.build, *control), controls), strict=True
            )
            if outcome != SURVIVED
        ]:
            sys.exit(f"these fail without a mutant: {', '.join(failing)}")
    print(f"{caught} of {len(mutants)} mutants were caught")
    return 0 if mutants and caught == len(mutants) else 1


if __name__ == "__main__":
    sys.exit(main())

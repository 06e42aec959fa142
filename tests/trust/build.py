"""Compiles the operations with one compiler and one set of flags, and runs checks on them."""

import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import draw
import frames
import scan
from instrument import instrumented

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
HARNESS = ["main", "trial", "machine", "result_checks", "secrecy_checks", "stack_checks"]
SECRET = ("keys", "signatures", "curves", "fields", "integers")
PUBLIC = ("public_data", "drawn_sums")
WARNINGS = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Wpedantic", "-Werror", "-Wno-psabi"]


harnesses: dict[str, list[Path]] = {}


class CheckFailed(Exception):
    pass


@dataclass(frozen=True)
class Run:
    arguments: str  # of the program
    under: str = ""  # an emulator, or valgrind


@dataclass(frozen=True)
class Build:
    compiler: str
    flags: str
    runs: Sequence[Run]
    operations: Sequence[str] = SECRET
    highway: str = ""  # its include folder
    tools: str = ""  # the prefix of binutils, for a cross build
    linker_flags: str = ""
    # Also links a copy that is built with these flags, and never called.
    twin: str = ""
    # Where compilers divide public lengths by constants, divisions are left to the trace.
    scans: Sequence[str] = ("divisions", "helpers")
    # The seed and the length in bits of the prime for operations/drawn.hpp.
    drawn: tuple[int, int] | None = None


def call(*command: str | Path) -> str:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    if done.returncode != 0:
        shown = [line[:400] for line in done.stdout.splitlines() if not re.match(r"digest |ran |==\d+==", line)]
        raise CheckFailed("\n".join([f"status {done.returncode}: {shlex.join(map(str, command))[:400]}", *shown[:30]]))
    return done.stdout


class Builder:
    def __init__(self, build: Build, folder: Path) -> None:
        self.build = build
        self.folder = folder
        self.compiler = shlex.split(build.compiler)
        self.flags = shlex.split(build.flags)
        self.description = ""
        if build.drawn:
            parameters = draw.draw_parameters(*build.drawn)
            self.flags += parameters.definitions
            self.description = f"drawn: {parameters.bits} bits, {parameters.shape}, {build.compiler} {build.flags}\n"
        self.lto = any(flag.startswith("-flto") for flag in self.flags)
        self.sanitizers = [flag for flag in self.flags if "sanitize" in flag]
        self.problems: list[str] = []
        folder.mkdir(parents=True, exist_ok=True)

    def check(self) -> str:
        """Gives what the runs printed."""
        output = self.description + self.build_and_run()
        if self.problems:
            raise CheckFailed(self.description + "\n".join(dict.fromkeys(self.problems)))
        return output

    def build_and_run(self) -> str:
        # Some checks want their planted faults, whatever else is chosen.
        names = [*self.build.operations, "planted"]
        harness = self.harness()
        if self.build.twin:
            return self.check_with_twin(names, harness)
        assembly = self.assembly(names, harness)
        objects = {name: self.assemble(file) for name, file in assembly.items()}
        self.scan(objects)
        self.check_frames(assembly)
        programs = {False: self.link("plain", [*objects.values(), *harness])}
        if not self.build.tools and any("trace" in run.arguments for run in self.build.runs):
            programs[True] = self.link("traced", [*map(self.assemble_traced, assembly.values()), *harness])
        return "".join(
            self.run(programs.get("trace" in run.arguments, programs[False]), run) for run in self.build.runs
        )

    def check_with_twin(self, names: list[str], harness: list[Path]) -> str:
        newer = [*self.flags, *shlex.split(self.build.twin), "-DLIMBWISE_NEVER_RUN", "-c"]
        own = [self.compile(self.source(name), f"{name}.o", [*self.flags, "-c"]) for name in names]
        twins = [self.compile(self.source(name), f"{name}.twin.o", newer) for name in self.build.operations]
        if not self.lto:
            self.problems += [found for file in twins for found in scan.shared_functions(self.build.tools, file)]
        programs = [self.link("twin_first", twins + own + harness), self.link("twin_last", own + harness + twins)]
        return "".join(self.run(program, run) for program in programs for run in self.build.runs)

    def harness(self) -> list[Path]:
        """Builds with one compiler share it."""
        key = " ".join([*self.compiler, *self.sanitizers])
        flags = ["-O1", "-c"]
        if key not in harnesses:
            folder = tempfile.mkdtemp(dir=self.folder.parent)
            harnesses[key] = [self.compile(HERE / f"{name}.cpp", f"{folder}/{name}.o", flags) for name in HARNESS]
        return harnesses[key]

    def source(self, name: str) -> Path:
        return HERE / "operations" / f"{name}.cpp"

    def compile(self, source: Path, name: str, flags: list[str]) -> Path:
        includes = [f"-I{ROOT / 'include'}", f"-I{HERE.parent}", f"-isystem{self.build.highway}"]
        call(
            *self.compiler,
            "-std=c++20",
            *WARNINGS,
            *self.sanitizers,
            *flags,
            *includes,
            source,
            "-o",
            self.folder / name,
        )
        return self.folder / name

    def assembly(self, names: list[str], harness: list[Path]) -> dict[str, Path]:
        """With LTO, that of the whole program."""
        if not self.lto:
            return {name: self.compile(self.source(name), f"{name}.s", [*self.flags, "-S"]) for name in names}
        objects = [self.compile(self.source(name), f"{name}.o", [*self.flags, "-c"]) for name in names[:-1]]
        planted = self.compile(self.source("planted"), "planted.s", [*self.flags, "-fno-lto", "-S"])
        keep = ["-Wl,--lto-emit-asm"] if "clang" in self.build.compiler else ["-flto-partition=one", "-save-temps"]
        self.link("whole", [*objects, self.assemble(planted), *harness], keep)
        return {"whole": max(self.folder.glob("whole*.s"), key=os.path.getmtime), "planted": planted}

    def assemble(self, file: Path) -> Path:
        architecture = [flag for flag in self.flags if flag.startswith("-march")]
        # Clang's assembly does not say which functions may use SVE.
        architecture += ["-march=armv8-a+sve2"] if "--target=aarch64" in self.build.compiler else []
        call(*self.compiler, *architecture, "-c", file, "-o", file.with_suffix(".o"))
        return file.with_suffix(".o")

    def assemble_traced(self, file: Path) -> Path:
        traced = self.folder / f"traced_{file.name}"
        with file.open() as lines, traced.open("w") as out:
            out.writelines(instrumented(lines))
        assembled = self.assemble(traced)
        traced.unlink()
        return assembled

    def scan(self, objects: dict[str, Path]) -> None:
        for kind in self.build.scans:
            read = {"divisions": scan.divisions, "helpers": scan.helpers}[kind]
            secret = [file for name, file in objects.items() if name not in ("planted", *PUBLIC)]
            self.problems += [found for file in secret for found in read(self.build.tools, file)]
            if not read(self.build.tools, objects["planted"]):
                self.problems.append(f"the scan missed the planted {kind}")

    def check_frames(self, assembly: dict[str, Path]) -> None:
        if self.build.tools or self.sanitizers:  # it reads x86-64, with frames of their ordinary size
            return
        limit = frames.read_limit(optimised="-O0" not in self.flags)
        for name, file in assembly.items():
            problems = frames.find_unrecorded(file, limit)
            if name == "planted" and not any("planted_frame" in problem for problem in problems):
                self.problems.append("the scan missed the planted frame")
            elif name not in ("planted", *PUBLIC):
                self.problems += problems

    def link(self, name: str, objects: list[Path], more: Sequence[str] = ()) -> Path:
        # The assembly of a whole program no longer marks what it shares with other files.
        flags = [*self.flags, *shlex.split(self.build.linker_flags), *more, *(["-Wl,-z,muldefs"] if self.lto else [])]
        call(*self.compiler, *flags, *objects, "-pthread", "-o", self.folder / name)
        return self.folder / name

    def run(self, program: Path, run: Run) -> str:
        try:
            return call(*shlex.split(run.under), program, *shlex.split(run.arguments))
        except CheckFailed as failure:
            self.problems.append(str(failure))
            return ""

#!/usr/bin/env python3
"""Checks limbwise under many compilers, flags and CPUs, and that all of them give the same results."""

import argparse
import fnmatch
import re
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import draw
from build import HERE, ROOT, SECRET, Build, Builder, CheckFailed, Run, call

OUT = ROOT / "build" / "trust"
PLUGIN = OUT / "qemu_trace.so"
ALL = (*SECRET, "public_data")
VALGRIND = Run("taint scalar avx2", "valgrind -q --soname-synonyms=somalloc=nouserintercepts")
# What Debian, Ubuntu and Fedora add to their packages' builds, but with lazy binding, which is the harder case.
HARDENED = (
    "-O2 -D_FORTIFY_SOURCE=3 -D_GLIBCXX_ASSERTIONS -fstack-protector-strong -fstack-clash-protection"
    " -fcf-protection -fno-omit-frame-pointer -fPIC"
)
DRAWN_FLAGS = ("-O2", "-O1", "-O3", "-Os", HARDENED)
# Each drawn prime takes drawn_scalars and one of these, since all of them would compile for ten minutes.
DRAWN_OPERATIONS = ("scheme", "moduli", "formulas", "extension", "points", "sums")
DRAWN_BUILD_COUNT = 48
# The lengths at which elements are largest on eight lanes and on four, and the longest of all.
LONGEST = {
    "scheme": (1200, 2400, 4096),
    "formulas": (1200, 4096),
    "extension": (840, 1600),
    "moduli": (4096,),
    "points": (1024,),
    "sums": (1024,),
}
LEVELS = {"O0": "-O0", "O1": "-O1", "O2": "-O2", "O3": "-O3", "Os": "-Os", "lto": "-O2 -flto"}
FLOAT_FLAGS = {
    "fast-math": "-O3 -ffast-math",
    "Ofast": "-Ofast -Wno-deprecated-ofast",
    "contract-off": "-O2 -fassociative-math -fno-signed-zeros -fno-trapping-math -ffp-contract=off",
    "contract-on": "-O1 -ffp-contract=on",
    "contract-fast": "-O2 -ffp-contract=fast -march=haswell",
}


def on_x86(compiler: str, flags: str, emulator: str) -> Build:
    """`emulator` runs AVX-512, if this CPU does not."""
    linker = re.search(r"clang\+\+(-\d+)?", compiler)
    runs = [
        Run("threads results float_states stack residue"),
        VALGRIND,
        Run("trace scalar avx2"),
        Run("trace avx512ifma", emulator),
    ]
    return Build(
        compiler,
        flags,
        runs + ([Run("results residue avx512ifma", emulator)] if emulator else []),
        linker_flags="-static-libstdc++ -static-libgcc" + (f" -fuse-ld=lld{linker[1] or ''}" if linker else ""),
        scans=("helpers",) if re.search(r"-O[0sgz]", flags) else ("divisions", "helpers"),
    )


def x86_builds(compilers: dict[str, str], emulator: str) -> dict[str, Build]:
    builds = {
        f"{name}/{level}": on_x86(compiler, flags, emulator)
        for name, compiler in compilers.items()
        for level, flags in LEVELS.items()
    }
    builds["clang22/no-vectorize"] = on_x86(compilers["clang22"], "-O2 -fno-vectorize", emulator)
    nehalem = [Run("results", "qemu-x86_64 -cpu Nehalem")]
    for name in ("gcc16", "clang19"):
        usual = replace(builds[f"{name}/O2"], scans=())
        builds[f"{name}/O0"] = replace(builds[f"{name}/O0"], operations=ALL)
        builds[f"{name}/variants"] = replace(builds[f"{name}/O2"], operations=["variants"])
        builds[f"{name}/largest"] = replace(builds[f"{name}/O2"], operations=["largest"])
        # It compiles verification too, which divides.
        builds[f"{name}/light"] = replace(
            usual, flags="-O2 -DLIMBWISE_LIGHT", operations=["keys", "signatures"], scans=["helpers"]
        )
        builds[f"{name}/twin-O0"] = replace(
            usual, flags="-O0", twin="-march=icelake-server", runs=nehalem, operations=ALL
        )
        builds[f"{name}/twin-lto"] = replace(builds[f"{name}/twin-O0"], flags="-O2 -flto", operations=["integers"])
        for kind, flags in FLOAT_FLAGS.items():
            runs = [Run("results float_states")]
            builds[f"{name}/{kind}"] = replace(usual, flags=flags, runs=runs, operations=["floats"])
    builds["clang19/slice"] = replace(builds["clang19/O2"], operations=["floats"])
    builds["clang22/largest-O3"] = replace(builds["clang22/O3"], operations=["largest"])
    builds["gcc16/largest-O0"] = replace(builds["gcc16/O0"], operations=["largest"], runs=[Run("stack")])
    sanitized = Build(compilers["clang19"], "", [], ALL, scans=())
    builds["clang19/asan-ubsan"] = replace(
        sanitized, flags="-O1 -fsanitize=address,undefined -fno-sanitize-recover=all", runs=[Run("threads buffers")]
    )
    builds["clang19/tsan"] = replace(sanitized, flags="-O0 -fsanitize=thread", runs=[Run("threads")])
    return builds


def drawn_builds(compilers: dict[str, str], emulator: str, seed: int) -> dict[str, Build]:
    def make_build(index: int, operations: list[str], bits: int) -> Build:
        # Beyond this length, the 32-bit scalar multiplier and the emulator would take many minutes.
        is_short = bits <= 1300
        runs = [Run("stack residue scalar avx2" if is_short else "stack residue avx2")]
        if is_short or not emulator:
            runs.append(Run("stack residue avx512ifma", emulator))
        compiler = compilers["gcc16" if (index + index // len(DRAWN_OPERATIONS)) % 2 == 0 else "clang22"]
        return replace(
            on_x86(compiler, DRAWN_FLAGS[index % len(DRAWN_FLAGS)], emulator),
            runs=runs,
            operations=[f"drawn_{name}" for name in operations],
            scans=(),
            drawn=(seed + index, bits),
        )

    builds = {}
    for index in range(DRAWN_BUILD_COUNT):
        name = DRAWN_OPERATIONS[index % len(DRAWN_OPERATIONS)]
        bits = draw.draw_bits(seed + index, draw.MAX_EDWARDS_BITS if name in ("points", "sums") else draw.MAX_BITS)
        builds[f"drawn/{index}"] = make_build(index, ["scalars", name], bits)
    for name, lengths in LONGEST.items():
        for bits in lengths:
            builds[f"longest/{name}-{bits}"] = make_build(len(builds), [name], bits)
    # Without optimisation, elements are limited to half the size.
    for name, bits in {"scheme": 600, "formulas": 600, "extension": 420, "moduli": 600, "sums": 1024}.items():
        build = make_build(len(builds), ["scalars", name], bits)
        builds[f"longest/{name}-O0"] = replace(build, flags="-O0")
    return builds


def cross_builds() -> dict[str, Build]:
    def cross(triple: str, runs: list[Run]) -> Build:
        return Build(f"{triple}-g++", "-O2", runs, ALL, tools=f"{triple}-", linker_flags="-static")

    def on(cpu: str, isa: str) -> list[Run]:
        qemu = f"qemu-aarch64 -cpu {cpu}"
        return [Run(f"results float_states stack residue {isa}", qemu), Run(f"trace {isa}", f"{qemu} -plugin {PLUGIN}")]

    # Every length that the architecture allows, in bytes. A spill is largest at the last.
    widths = {size: f"max,sve-default-vector-length={size}" for size in range(16, 257, 16)}
    others = [
        Run("stack residue sve sve2" if size == 256 else "results sve sve2", f"qemu-aarch64 -cpu {cpu}")
        for size, cpu in widths.items()
        if size != 64
    ]
    arm = cross("aarch64-linux-gnu", [*on("cortex-a72", "scalar neon"), *on(widths[64], "sve sve2"), *others])
    twin_runs = [Run("results", f"qemu-aarch64 -cpu {cpu}") for cpu in ("cortex-a72", widths[64])]
    builds = {
        "aarch64/gcc12": arm,
        "aarch64/clang22": replace(
            arm,
            compiler="clang++-22 --target=aarch64-linux-gnu",
            flags="-O3 -ffast-math",
            linker_flags="-static -fuse-ld=lld-22",
        ),
        "aarch64/twin-O0": replace(
            arm, flags="-O0", twin="-march=armv8.5-a+sve2 -msve-vector-bits=256", runs=twin_runs, operations=["floats"]
        ),
    }
    for name, triple in (("arm", "arm-linux-gnueabihf"), ("riscv64", "riscv64-linux-gnu")):
        runs = [Run("results stack residue", f"qemu-{name}"), Run("trace", f"qemu-{name} -plugin {PLUGIN}")]
        builds[f"{name}/gcc12"] = cross(triple, runs)
    # It divides through a helper.
    builds["arm/gcc12"] = replace(builds["arm/gcc12"], scans=["helpers"])
    # With no conditional move, the test's own random generator branches on its secret seed.
    builds["riscv64/gcc12"] = replace(builds["riscv64/gcc12"], runs=builds["riscv64/gcc12"].runs[:1], scans=())
    builds["aarch64/slice"] = replace(arm, operations=["curves"])
    builds["arm/slice"] = replace(builds["arm/gcc12"], operations=["keys", "signatures"])
    return builds


def report(name: str, build: Build, digests: dict[str, tuple[str, str]]) -> bool:
    start = time.monotonic()
    folder = OUT / name
    try:
        output = Builder(build, folder).check()
        for digest, operation in re.findall(r"^digest (\w+) (.*)$", output, re.MULTILINE):
            first, other = digests.setdefault(operation, (digest, name))
            if digest != first:
                raise CheckFailed(f"{operation}: the results are not those of {other}")
    except CheckFailed as failure:
        print(f"FAILED {name}\n{failure}", flush=True)
        return False
    engines: dict[str, dict[str, None]] = {}
    for check, engine in re.findall(r"^ran (\w+) ?([\w/]*):", output, re.MULTILINE):
        engines.setdefault(check, {})[engine] = None
    lines = [f"  {check}: {' '.join(names)}" for check, names in engines.items()]
    lines += [f"  {peak}" for peak in re.findall(r"^(?:peak stack|drawn:).*", output, re.MULTILINE)]
    print(f"passed {name} in {time.monotonic() - start:.0f} s", *lines, sep="\n", flush=True)
    shutil.rmtree(folder)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", default=["*"], help="of the builds to check, such as 'gcc16/*'")
    parser.add_argument("--own", nargs=2, metavar=("COMPILER", "FLAGS"), help="check this x86-64 build alone")
    parser.add_argument("--highway", default=str(ROOT / "build/headers"), help="a folder that holds hwy/")
    parser.add_argument("--oldest-highway", help="another, for the builds by clang 19")
    parser.add_argument("--emulator", default="", help="runs a program with AVX-512 IFMA, if this CPU has none")
    parser.add_argument("--reference", type=Path, help="a build of trust whose results all must give")
    parser.add_argument("--seed", type=int, default=0, help="of the primes of the builds drawn/* and longest/*")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()

    compilers = {"gcc16": "g++", "clang19": "clang++-19", "clang22": "clang++-22"}
    known = x86_builds(compilers, options.emulator) | cross_builds()
    known |= drawn_builds(compilers, options.emulator, options.seed)
    chosen: dict[str, Build] = {}
    for pattern in [] if options.own else options.patterns:
        if not (names := fnmatch.filter(known, pattern)):
            parser.error(f"no build matches {pattern!r}. There are: {', '.join(known)}")
        chosen |= {name: known[name] for name in names}
    if options.own:
        chosen["own"] = on_x86(options.own[0], options.own[1], options.emulator)

    shutil.rmtree(OUT, ignore_errors=True)
    OUT.mkdir(parents=True)
    call("c++", "-std=c++20", "-O2", "-shared", "-fPIC", f"-I{HERE.parent}", HERE / "qemu_trace.cpp", "-o", PLUGIN)
    reference = call(options.reference, "results", "scalar") if options.reference else ""
    digests = {
        name: (digest, "the reference") for digest, name in re.findall(r"^digest (\w+) (.*)$", reference, re.MULTILINE)
    }

    def passes(name: str) -> bool:
        oldest = options.oldest_highway if name.startswith("clang19") else None
        return report(name, replace(chosen[name], highway=oldest or options.highway), digests)

    with ThreadPoolExecutor(options.jobs) as pool:
        passed = list(pool.map(passes, chosen))
    print(f"{sum(passed)} of {len(passed)} builds passed")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())

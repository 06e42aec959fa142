"""Reads object code for what must not be in it."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

DIVISION = re.compile(r"[isu]?div\w*|remu?w?|v?sqrt\w+|[vf]div\w*|fsqrt")
# Instructions that Nehalem lacks, and those of SVE.
NEWER = re.compile(
    r"(v\w+|k\w+|(shl|shr|sar|ror|mul|adc|ado)x|andn|bzhi|bls\w|movbe|[lt]zcnt)\s|.*\b[zp]\d+[./]|(cnt[bhwd]|addvl)\s"
)
# The start-up test of a long prime, which sees no secret.
PUBLIC_FUNCTION = re.compile(r"\bInteger\b|ProbablePrimeTest|abort_unless_prime")
# The outside routines that secret code may call: none computes with its data, or takes a lock that fork would copy.
HARMLESS = re.compile(
    r"mem(cpy|move|set)|__aeabi_mem\w+|abort|fputs|fwrite|stderr|getentropy|getauxval|prctl|_GLOBAL_OFFSET_TABLE_"
    r"|__cpu_\w+|__cxa_(?!guard)\w+|__g(xx|cc)_\w+|_Unwind_\w+|__aeabi_(unwind\w+|read_tp)|__stack_chk_\w+|__tls_get_addr|__dso_handle"
    r"|operator (new|delete).*|std::(__throw|terminate|allocator<char>|__cxx11::basic_string|__glibcxx_assert).*"
    r"|__aarch64_cas4_acq|getpid|nanosleep|sigaltstack|getrlimit(64)?|pthread_(self|getattr_np|attr_\w+)|__mem\w+_chk"
    r"|limbwise::trust::.*|limbwise_trace"
    r"|snprintf|strlen"  # in `describe`, which g++ emits at -O0 even if nothing calls it
    r"|fprintf"  # for a composite Prime
)


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def functions(tools: str, file: Path) -> Iterator[tuple[str, list[str]]]:
    """Each name with its instructions. `tools` is the prefix of binutils."""
    listing = output_of(tools + "objdump", "-dC", "--no-show-raw-insn", "--no-addresses", file)
    for name, body in re.findall(r"^<(.*)>:\n((?:\t.*\n)*)", listing, re.MULTILINE):
        yield name, [line.strip() + " " for line in body.splitlines()]


def brief(name: str) -> str:
    """Without its template arguments."""
    shorter = re.sub(r"<[^<>]*>|\(anonymous namespace\)::|limbwise::(detail::)?", "", name)
    return name if shorter == name else brief(shorter)


def divisions(tools: str, file: Path) -> list[str]:
    return [
        f"a division in {brief(name)}"
        for name, code in functions(tools, file)
        if any(DIVISION.fullmatch(line.split()[0].split(".")[0]) for line in code)
        and not PUBLIC_FUNCTION.search(brief(name))
    ]


def symbols(tools: str, file: Path, kind: str) -> set[str]:
    return set(re.findall(rf"^[ \w]* {kind} (.*)$", output_of(tools + "nm", "-C", file), re.MULTILINE))


def helpers(tools: str, file: Path) -> list[str]:
    return [f"a call of {name}" for name in sorted(symbols(tools, file, "U")) if not HARMLESS.fullmatch(name)]


def shared_functions(tools: str, file: Path) -> list[str]:
    """Those that the linker could hand to a file built for an older CPU, and that could not run there."""
    shared = symbols(tools, file, "[TW]")
    own = re.findall(r" [TW] (_ZZ?N[KRO]*(?:8limbwise|3hwy\d+limbwise).*)", output_of(tools + "nm", file))
    return [f"{name} has external linkage" for name in own] + [
        f"this is shared: {name[:300]}"
        for name, code in functions(tools, file)
        if name in shared and any(NEWER.match(line) for line in code)
    ]

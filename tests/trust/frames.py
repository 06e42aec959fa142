"""Checks in x86-64 assembly that every large stack frame is recorded, as core/stack_depth.hpp requires.

A function counts as recorded if it, or a function that it calls, uses the stack mark. Any other function must fit,
with its callees, in the bytes that are zeroized below a recorded frame.
"""

import re
import subprocess
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import scan

HEADER = Path(__file__).resolve().parents[2] / "include/limbwise/core/stack_depth.hpp"
RED_ZONE_BYTES = 128
PAGE_BYTES = 4096
# What the dynamic linker takes at the first call of a library function, with AVX-512's registers.
LAZY_BINDING_BYTES = 3584
# These end the process, or have been bound before any secret work starts.
FREE_CALLS = re.compile(r"abort|fputs|fwrite|__\w+_fail|__cxa_\w+|_Unwind_\w+|_ZSt.*(terminate|__throw|_fail).*")
LIBRARY_FUNCTION = re.compile(r"_ZZ*N[KRO]*8limbwise(?!5trust)|.*planted_frame")
# These see no secret.
PUBLIC_FUNCTION = re.compile(f"zeroize_stack_down_to|describe|StartupCheck|{scan.PUBLIC_FUNCTION.pattern}")
# Stack clash protection allocates large frames in a loop that ends at r11.
ALLOCATION = re.compile(r"\t(?:subq\t\$|(?:add|and)q\t\$-|leaq\t-)(\d+)(?:, %rsp|\(%rsp\), %r11)|\tsubq\t\$(\d+), %r11")
CALL = re.compile(r"\t(?:callq?|j\w+)\t(?!\.)(\*|[\w.$]+)")


@dataclass
class Function:
    frame_bytes: int = 0
    uses_mark: bool = False
    callees: set[str] = field(default_factory=set)


def read_limit(*, optimised: bool) -> int:
    [limits] = re.findall(r"kUnrecordedBytes = kOptimised \? (\d+) : (\d+);", HEADER.read_text())
    return int(limits[0 if optimised else 1])


def parse_functions(assembly: Path) -> dict[str, Function]:
    functions: dict[str, Function] = {}
    current = Function()
    seen: set[str] = set()
    with assembly.open() as lines:
        for line in lines:
            if declared := re.match(r"\t\.type\t([\w.$]+), ?@function", line):
                current = functions.setdefault(declared[1].removesuffix(".cold"), Function(frame_bytes=8))
                seen = set()
            elif "stack_mark" in line and not line.startswith(("\t.", "_")):
                current.uses_mark = True
            elif call := CALL.match(line):
                current.callees.add(call[1].removesuffix(".cold"))
            elif "%rsp" in line or line.startswith("\tpushq") or "%r11" in line:
                allocation = ALLOCATION.match(line)
                size = int(allocation[1] or allocation[2]) if allocation else 8 * line.startswith("\tpushq")
                # A line that repeats is on another path, unless it allocates one of several pages.
                if line not in seen or size == PAGE_BYTES:
                    current.frame_bytes += size
                seen.add(line)
    return functions


def find_unrecorded(assembly: Path, limit: int) -> list[str]:
    functions = parse_functions(assembly)
    # The target of an indirect call is checked by itself, and the residue check covers the caller.
    recorded = {name for name, function in functions.items() if function.uses_mark or "*" in function.callees}
    while more := {name for name, function in functions.items() if function.callees & recorded} - recorded:
        recorded |= more

    @cache
    def compute_depth(name: str, callers: frozenset[str] = frozenset()) -> int:
        if name not in functions:
            return 0 if FREE_CALLS.fullmatch(name) else LAZY_BINDING_BYTES
        callees = functions[name].callees - callers - {name}
        depths = [compute_depth(callee, callers | {name}) for callee in callees]
        return functions[name].frame_bytes + max(RED_ZONE_BYTES, *depths, 0)

    problems = []
    for name in filter(LIBRARY_FUNCTION.match, functions.keys() - recorded):
        if (depth := compute_depth(name)) > limit:
            demangled = subprocess.run(
                ["c++filt", "--no-recurse-limit"], input=name, capture_output=True, text=True, check=True
            ).stdout
            if not PUBLIC_FUNCTION.search(short_name := scan.brief(demangled)):
                problems.append(f"{depth} bytes of stack are not recorded, from {short_name[:300]}")
    return sorted(problems)

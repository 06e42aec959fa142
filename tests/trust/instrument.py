"""Makes a compiler's x86-64 assembly hash its branches, addresses and divisions into `limbwise_trace`.

Valgrind cannot run AVX-512. This runs anything, and comes after every decision of the compiler's.
"""

import re
from collections.abc import Iterable, Iterator

INSTRUCTION = re.compile(r"\s*(?:(?:rep\w*|lock|notrack)[ \t;]+)?([a-z][a-z0-9]*)(?:[ \t]+([^#\n]*))?(?:#.*)?\s*$")
MEMORY = re.compile(r"(?<![%\w:])([-+*.\w]*\((?:%\w+)?(?:,\s*%\w+(?:,\s*\d)?)?\))(\s*\{%k\d\})?")
MASK = re.compile(r"\{(%k\d)\}")
VECTOR_INDEX = re.compile(r",\s*%([xyz]mm\d+)")
# Their addresses follow from the branches alone.
FIXED = re.compile(r"\(%r[is]p\)")
ARGUMENTS = {"memcpy": ["%rdi", "%rsi", "%rdx"], "memmove": ["%rdi", "%rsi", "%rdx"], "memset": ["%rdi", "%rdx"]}
ITEM_ENDINGS = {8: ("64", "q", "pd", "sd"), 2: ("16", "w"), 1: ("8", "b")}
STORAGE = "\t.text\n\t.local limbwise_saved\n\t.comm limbwise_saved, 80, 16\n"


def hashing(load: str) -> str:
    """Hashes what `load` puts in rax. No instruction here touches the flags or the stack."""
    return (
        f"\tmovq %rax, limbwise_saved(%rip)\n\t{load}\n\tmovq %rcx, limbwise_saved+8(%rip)\n"
        "\tmovq limbwise_trace(%rip), %rcx\n\tcrc32q %rax, %rcx\n\tmovq %rcx, limbwise_trace(%rip)\n"
        "\tmovq limbwise_saved(%rip), %rax\n\tmovq limbwise_saved+8(%rip), %rcx\n"
    )


def value_of(operand: str, suffix: str = "q") -> str:
    move = {"q": "movq {}, %rax", "l": "movl {}, %eax", "w": "movzwl {}, %eax", "b": "movzbl {}, %eax"}
    return hashing(move[suffix].format(operand))


def mask_to_rax(mnemonic: str, operands: str, mask: str) -> str:
    """Its bits beyond the last lane may be left over from anything."""
    item = next((size for size, ending in ITEM_ENDINGS.items() if mnemonic.endswith(ending)), 4)
    lanes = (64 if "%zmm" in operands else 32 if "%ymm" in operands else 16) // item
    return {64: "kmovq {}, %rax", 32: "kmovd {}, %eax", 16: "kmovw {}, %eax"}.get(lanes, "kmovb {}, %eax").format(mask)


def addresses(mnemonic: str, operands: str) -> Iterator[str]:
    found = MEMORY.search(operands)
    if not found or mnemonic.startswith(("lea", "nop")):
        return
    address = found[1].removeprefix("*")
    if index := VECTOR_INDEX.search(address):
        yield f"\tvmovups %{index[1]}, limbwise_saved+16(%rip)\n"
        yield from map(value_of, re.findall(r"\((%\w+)", address))
        lanes = {"x": 2, "y": 4, "z": 8}[index[1][0]]
        yield from (value_of(f"limbwise_saved+{16 + 8 * lane}(%rip)") for lane in range(lanes))
    elif not FIXED.search(address):
        yield hashing(f"leaq {address}, %rax")
    # A move that is masked may leave its memory alone.
    if (mask := MASK.search(operands)) and re.match("vmov|.*(gather|scatter|compress|expand)", mnemonic):
        yield hashing(mask_to_rax(mnemonic, operands, mask[1]))


def before(mnemonic: str, operands: str) -> Iterator[str]:
    yield from addresses(mnemonic, operands)
    if division := re.fullmatch(r"i?div([bwlq])", mnemonic):
        yield from (value_of(operands, division[1]), value_of("%eax", "l") if division[1] != "q" else value_of("%rax"))
    elif re.fullmatch(r"(mov|sto)s[bwlq]", mnemonic):
        yield from map(value_of, ["%rdi", "%rcx", *(["%rsi"] if mnemonic.startswith("mov") else [])])
    elif mnemonic.startswith(("call", "jmp")):
        if operands.startswith("*"):
            yield value_of(operands[1:])
        yield from map(value_of, ARGUMENTS.get(operands.split("@")[0], []))


def instrumented(lines: Iterable[str]) -> Iterator[str]:
    yield STORAGE
    for number, line in enumerate(lines):
        instruction = INSTRUCTION.match(line)
        if not instruction:
            yield line
            continue
        mnemonic = instruction[1]
        yield from before(mnemonic, (instruction[2] or "").strip())
        if mnemonic.startswith("j") and not mnemonic.startswith("jmp"):
            yield from (hashing(f"movl ${2 * number}, %eax"), line, hashing(f"movl ${2 * number + 1}, %eax"))
        else:
            yield line

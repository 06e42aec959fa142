"""Draws primes, curves and moduli from a seed, so that the checks also cover sizes that nobody chose."""

import itertools
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass

MIN_BITS = 64
MAX_BITS = 4096
MAX_EDWARDS_BITS = 1024
SMALL_PRIMES = math.prod(n for n in range(2, 30_000) if all(n % d for d in range(2, math.isqrt(n) + 1)))
SHAPES = ("generic", "pseudo-Mersenne", "Montgomery-friendly", "two-adic")


@dataclass(frozen=True)
class Draw:
    bits: int
    shape: str
    definitions: list[str]  # compiler flags for operations/drawn.hpp


def generate_candidates(generator: random.Random, shape: str, bits: int) -> Iterator[int]:
    for index in itertools.count(generator.randrange(1000)):
        value = generator.getrandbits(bits) | 1 << (bits - 1) | 1
        low_bits = bits // 2
        yield {
            "generic": value,
            "pseudo-Mersenne": 2**bits - 2 * index - 1,
            "Montgomery-friendly": value | 2**low_bits - 1,
            "two-adic": value >> low_bits << low_bits | 1,
        }[shape]


def has_no_small_factor(value: int) -> bool:
    return math.gcd(value, SMALL_PRIMES) == 1


def draw_parameters(seed: int, bits: int) -> Draw:
    generator = random.Random(seed)
    shape = generator.choice(SHAPES)
    # The library runs the whole primality test.
    prime = next(
        n for n in generate_candidates(generator, shape, bits) if has_no_small_factor(n) and pow(3, n - 1, n) == 1
    )
    # These orders pass the compiler's checks of a Group. They need not be true for the stack to behave as it would.
    twist_cofactor = 4 if prime % 4 == 3 else 8
    order = next(
        n
        for n in itertools.count(prime // 4)
        if (2 * prime + 2 - 4 * n) % twist_cofactor == 0
        and has_no_small_factor(n * (2 * prime + 2 - 4 * n) // twist_cofactor)
    )
    values = {
        "PRIME": f'"{prime:#x}"',
        "ORDER": f'"{order:#x}"',
        "TWIST_COFACTOR": twist_cofactor,
        "NON_SQUARE": next(n for n in itertools.count(2) if pow(n, prime // 2, prime) != 1),
        "MODULUS_BITS": generator.randint(bits, 2 * bits) // 8 * 8,
    }
    return Draw(bits, shape, [f"-DLIMBWISE_DRAWN_{name}={value}" for name, value in values.items()])


def draw_bits(seed: int, max_bits: int) -> int:
    """Uniform in the logarithm."""
    return round(MIN_BITS * math.pow(max_bits / MIN_BITS, random.Random(f"bits {seed}").random()))

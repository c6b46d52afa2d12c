#!/usr/bin/env python3
"""Reproduces any run of icosasim with NumPy, and prints its histogram as CSV.

    scripts/numpy_stream.py --throws 1e9 --seed 42
    scripts/numpy_stream.py --throws 1e6 --seed 7 --game my-game.toml --set prize=3

It shares no code with icosasim: the generator is NumPy's PCG64DXSM, and python_game.py reads the rules.
"""

import argparse
from collections.abc import Iterator
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray
from python_game import pay_table

BLOCK = 2**20
Integers = NDArray[np.int64]


def seeded(seed: int) -> np.random.PCG64DXSM:
    """The generator that rand_pcg's Pcg64Dxsm::seed_from_u64 makes."""
    # rand_core stretches the seed to 32 bytes with a small PCG32.
    stretched = b""
    for _ in range(8):
        seed = (seed * 6364136223846793005 + 11634580027462260723) % 2**64
        folded = (seed ^ seed >> 18) >> 27 & 0xFFFFFFFF
        rotated = (folded << 32 | folded) >> (seed >> 59) & 0xFFFFFFFF
        stretched += rotated.to_bytes(4, "little")
    start = int.from_bytes(stretched[:16], "little")
    increment = int.from_bytes(stretched[16:], "little") | 1
    generator = np.random.PCG64DXSM()
    generator.state = {
        "bit_generator": "PCG64DXSM",
        "state": {"state": (start + increment) % 2**128, "inc": increment},
        "has_uint32": 0,
        "uinteger": 0,
    }
    generator.advance(1)
    return generator


def read_block(generator: np.random.PCG64DXSM, size: int, throws: int) -> tuple[Integers, NDArray[np.uint64]]:
    """The next throws of a game with `size` outcomes, and the generator words that they took."""
    width = 16 if size <= 4096 else 32
    per_word = 64 // width
    words = np.empty(0, "<u8")
    while True:
        # A fifteenth more is nearly always enough for the skipped draws.
        words = np.concatenate([words, generator.random_raw(throws // per_word * 16 // 15 + 8)], dtype="<u8")
        products = words.view(f"<u{width // 8}").astype(np.int64) * size
        kept = np.flatnonzero(products & (2**width - 1) >= 2**width % size)[:throws]
        if len(kept) == throws:
            return products[kept] >> width, words[: kept[-1] // per_word + 1]


def blocks(seed: int, size: int, throws: int) -> Iterator[Integers]:
    """The outcomes of the first `throws` throws, block by block."""
    root = seeded(seed)
    for block, first in enumerate(range(0, throws, BLOCK)):
        yield read_block(root.jumped(block), size, min(BLOCK, throws - first))[0]


def histogram(seed: int, payouts: list[int], throws: int) -> dict[int, int]:
    """How often each payout comes up, where outcome k pays payouts[k]."""
    distinct, classes = np.unique(payouts, return_inverse=True)
    counts = np.zeros(len(distinct), np.int64)
    for outcomes in blocks(seed, len(payouts), throws):
        counts += np.bincount(classes[outcomes], minlength=len(distinct))
    return dict(zip(distinct.tolist(), counts.tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--throws", required=True, type=lambda text: int(Decimal(text)))
    parser.add_argument("--seed", required=True, type=lambda text: int(text, 0))
    parser.add_argument("--game", default="icosahedra", metavar="NAME|FILE")
    parser.add_argument("--set", action="append", default=[], metavar="PARAM=VALUE")
    args = parser.parse_args()
    print("payout,count")
    for payout, count in histogram(args.seed, pay_table(args.game, args.set), args.throws).items():
        print(payout, count, sep=",")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""The icosahedron game as a Python user would write it for speed, for compare_dice.py.

    scripts/python_dice.py numpy|numba THROWS THREADS

It prints the mean payout. Each draws one outcome of 400 a throw, and counts outcomes.
"""

import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray
from python_game import pay_table

CHUNK = 2**18


def with_numpy(seed: int, throws: int) -> NDArray[np.int64]:
    random, counts = np.random.default_rng(seed), np.zeros(400, np.int64)
    for first in range(0, throws, CHUNK):
        counts += np.bincount(random.integers(400, size=min(CHUNK, throws - first)), minlength=400)
    return counts


def one_by_one(random: np.random.Generator, throws: int) -> NDArray[np.int64]:
    counts = np.zeros(400, np.int64)
    for _ in range(throws):
        counts[int(random.random() * 400)] += 1
    return counts


def main() -> None:
    library, throws, threads = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    shares = [(throws + thread) // threads for thread in range(threads)]
    with ThreadPoolExecutor(threads) as pool:
        if library == "numpy":
            parts = list(pool.map(with_numpy, range(threads), shares))
        else:
            # Imported here, so that NumPy's time does not include it.
            from numba import njit

            compiled = njit(nogil=True, cache=True)(one_by_one)
            parts = list(pool.map(compiled, map(np.random.default_rng, range(threads)), shares))
    print(np.sum(parts, axis=0) @ pay_table("icosahedra", []) / throws)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Checks that icosasim's counts and logged throws equal NumPy's, on both streams.

scripts/check_numpy.py target/release/icosasim
"""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import numpy_stream2
from numpy_stream import BLOCK, blocks, histogram
from python_game import BUILT_IN, pay_table

EVERY_FEATURE = """
version = 2
default = "-class"
params = { class = 3 }
dice = [
    { name = "a", faces = [{ suit = "x", pips = -2 }, { suit = "y", pips = 5 }, { suit = "x", pips = -2 }] },
    { name = "b", faces = { suit = ["y", "x", "z"], pips = [5, -2] } },
    { name = "d", count = 3, faces = 7 },
]
rules = [
    { when = "a == b or not a.suit in ['x', b.suit]", pay = "a.pips * sum(d) // 4 + a.pips % -3" },
    { when = "d[1] not in [1, 2] and b.suit != 'z'", pay = "if(run(d) > 1, highest(d, 2), abs(a.pips))" },
    { when = "distinct(d) < class", pay = "max(a.pips, b.pips) - min(d) + count(d, d[3]) * same(d)" },
]
"""
SMALL_GAMES = (
    "icosahedra chuck-a-luck crown-and-anchor craps-field sic-bo-small poker-dice risk 4d6-drop-lowest"
)
STEPS = Path(__file__).resolve().parent.parent / "tests" / "data" / "steps"
RUNS = [(42, 3 * BLOCK + 17), (0, 1), (2**64 - 1, BLOCK)]
# Both sides of the change from 16-bit to 32-bit draws, and sizes that skip many draws.
DIE_SIZES = [400, 3856, 4096, 4097, 16_000_001]


def counts_agree(binary: Path, game: str) -> bool:
    payouts = pay_table(game, [])
    for seed, throws in RUNS:
        options = ["--game", game, "--seed", str(seed), "--throws", str(throws), "--format", "json", "-q"]
        rows = json.loads(subprocess.check_output([binary, *options]))["histogram"]
        if {row["payout"]: row["count"] for row in rows} != histogram(seed, payouts, throws):
            return False
    return True


def log_agrees(binary: Path, size: int, folder: Path) -> bool:
    game, log, throws = folder / "die.toml", folder / "log.csv", BLOCK + 1000
    game.write_text(f"dice = [{{ name = 'd', faces = {size} }}]\nrules = [{{ pay = 0 }}]")
    options = ["--game", str(game), "--seed", "7", "--throws", str(throws), "--log", str(log)]
    subprocess.run([binary, *options], check=True, capture_output=True)
    logged = np.loadtxt(log, np.int64, delimiter=",", skiprows=1, usecols=1)
    return np.array_equal(logged - 1, np.concatenate(list(blocks(7, size, throws))))


def named(game: str) -> str:
    return str(STEPS / game) if game.endswith(".toml") else game


def second_log_agrees(binary: Path, game: str, folder: Path) -> bool:
    """What each round pays, in order."""
    log, paid = folder / "rounds.csv", [0] * 2000
    options = [named(game), "--seed", "7", "--throws", str(len(paid)), "--log", str(log)]
    subprocess.run([binary, *options], check=True, capture_output=True)
    with log.open(encoding="utf-8-sig") as rows:
        for row in csv.DictReader(rows):
            paid[int(row.get("round", row["throw"])) - 1] += int(row["payout"])
    log.unlink()
    return paid == list(numpy_stream2.payouts(game, 7, 0, len(paid)))


def second_stream_agrees(binary: Path, game: str) -> bool:
    """The start of the first block, and of the fourth as what a longer run adds to a shorter."""

    def counts(throws: int) -> Counter[int]:
        options = [named(game), "--seed", "7", "--throws", str(throws), "--format", "json", "-q"]
        rows = json.loads(subprocess.check_output([binary, *options]))["histogram"]
        return Counter({row["payout"]: row["count"] for row in rows if row["count"]})

    rounds, before = 5000, 3 * numpy_stream2.BLOCK
    expected = [Counter(numpy_stream2.payouts(game, 7, block, rounds)) for block in (0, 3)]
    return [counts(rounds), counts(before + rounds) - counts(before)] == expected


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binary", type=Path)
    binary = parser.parse_args().binary
    with tempfile.TemporaryDirectory() as name:
        every_feature = Path(name) / "every-feature.toml"
        every_feature.write_text(EVERY_FEATURE)
        games = [*(BUILT_IN / f"{name}.toml" for name in SMALL_GAMES.split()), every_feature]
        results = {f"counts of {game.stem}": counts_agree(binary, str(game)) for game in games}
        results |= {f"log of {size} outcomes": log_agrees(binary, size, Path(name)) for size in DIE_SIZES}
        for game in numpy_stream2.GAMES:
            results[f"log of {game}"] = second_log_agrees(binary, game, Path(name))
    results |= {f"stream 2 for {game}": second_stream_agrees(binary, game) for game in numpy_stream2.GAMES}
    for check, agrees in results.items():
        print(f"{check}: {'equal to' if agrees else 'DIFFERENT FROM'} NumPy")
    sys.exit(not all(results.values()))


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Checks icosasim's exact odds against icepool's and on random games, or times the two as whole processes.

scripts/check_icepool.py target/release/icosasim
scripts/check_icepool.py target/release/icosasim --random 5000 --seed 2
scripts/check_icepool.py target/release/icosasim --time
scripts/check_icepool.py target/release/icosasim --time --steps
"""

import argparse
import itertools
import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

from icepool_games import HARD, QUICK, Game
from icepool_steps import QUICK_STEPS, STEPS
from random_games import RandomGame, random_games
from timing import race


def odds(binary: Path, arguments: list[str]) -> list[str]:
    return [str(binary), "odds", *arguments, "--format", "json", "--quiet"]


def difference(game: Game, report: str, theirs: dict[int, int]) -> str | None:
    """What is wrong with icosasim's report, given icepool's ways for each payout."""
    tables, outcomes = json.loads(report), sum(theirs.values())
    if game.is_mean_alone:
        mean = next(row for row in tables["summary"] if row["statistic"] == "mean")
        paid = sum(payout * ways for payout, ways in theirs.items())
        is_right = mean["numerator"] * outcomes == paid * mean["denominator"]
        return None if is_right else f"the mean is not {paid / outcomes}"
    rows = tables["histogram"]
    expected = {payout: Fraction(ways, outcomes) for payout, ways in theirs.items() if ways}
    if game.in_floats:
        ours = {row["payout"]: Fraction(row["probability"]) for row in rows}
        tolerance = Fraction(1, 10**12)
    else:
        if any(row["ways"] is None for row in rows):
            return "no fractions"
        total = sum(int(row["ways"]) for row in rows)
        ours = {row["payout"]: Fraction(int(row["ways"]), total) for row in rows}
        tolerance = Fraction(0)
    for payout in sorted(ours.keys() | expected.keys()):
        if abs(ours.get(payout, Fraction(0)) - expected.get(payout, Fraction(0))) > tolerance:
            return f"the chance of {payout} is not {float(expected.get(payout, 0))}"
    return None


def check(binary: Path) -> bool:
    wrong = 0
    for name, game in (QUICK | QUICK_STEPS).items():
        report = subprocess.check_output(odds(binary, game.arguments), text=True)
        problem = difference(game, report, dict(game.solve().items()))
        print(f"{name}: {problem or 'agrees'}")
        wrong += problem is not None
    return wrong == 0


def check_random(binary: Path, count: int, seed: int) -> bool:
    def problem(game: RandomGame) -> str | None:
        command = odds(binary, ["-" if game.is_file else game.text])
        done = subprocess.run(command, input=game.text, text=True, capture_output=True, timeout=120)
        if done.returncode != 0:
            return done.stderr
        rows = json.loads(done.stdout)["histogram"]
        if any(row["ways"] is None for row in rows):
            return "no fractions"
        ours = {
            Fraction(row["payout"]).limit_denominator(10**6): Fraction(int(row["ways"]), int(row["outcomes"]))
            for row in rows
        }
        wrong = sorted(payout for payout in ours | game.odds if ours.get(payout) != game.odds.get(payout))
        return f"the chance of {wrong[0]} is not {game.odds.get(wrong[0], 0)}" if wrong else None

    games = itertools.islice(random_games(seed), count)
    problems = sorted((f"{game.text}\n{found}\n" for game in games if (found := problem(game))), key=len)
    # The solver may give up, as it does on exploding dice that a loop reads one by one, but only seldom.
    unsolved = sum("too large to solve" in found for found in problems)
    wrong = len(problems) - unsolved
    print(*problems[:10], f"{count} random games: {wrong} wrong, {unsolved} too large to solve", sep="\n")
    return wrong == 0 and unsolved <= 1 + count // 50


def time(binary: Path, script: str, games: dict[str, Game], runs: int) -> bool:
    """The times are those of the processor, in the programs themselves."""
    print(
        "| game | icosasim | icepool | ratio | icosasim's memory | icepool's memory |\n" + "| --- " * 6 + "|"
    )
    for name, game in games.items():
        icepool = [sys.executable, str(Path(__file__).with_name(script)), name]
        ours, theirs = race({"ours": odds(binary, game.arguments), "theirs": icepool}, 1, runs).values()
        if problem := difference(game, ours.output, dict(json.loads(theirs.output))):
            print(f"{name}: {problem}")
            return False
        # The system counts in ticks, so a very short run may be charged nothing.
        ratio = theirs.user_seconds / (ours.user_seconds or ours.seconds)
        print(
            f"| `{name}` | {ours.user_seconds:.3f} s | {theirs.user_seconds:.2f} s | {ratio:.1f} "
            f"| {ours.peak_mib:.0f} MiB | {theirs.peak_mib:.0f} MiB |",
            flush=True,
        )
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--time", nargs="*", metavar="GAME", help="time the hard games, or these")
    parser.add_argument("--steps", action="store_true", help="with --time: the games of steps")
    parser.add_argument("--runs", type=int, default=1, help="take the median of this many timings")
    parser.add_argument("--random", type=int, default=300, help="how many random games to check")
    parser.add_argument("--seed", type=int, default=1, help="of the random games")
    args = parser.parse_args()
    sys.set_int_max_str_digits(0)
    if args.time is None:
        agrees = check(args.binary) & check_random(args.binary, args.random, args.seed)
    else:
        script, games = ("icepool_steps.py", STEPS) if args.steps else ("icepool_games.py", HARD)
        if unknown := set(args.time) - games.keys():
            parser.error(f"no game {unknown.pop()!r}; choose from {list(games)}")
        agrees = time(args.binary, script, {name: games[name] for name in args.time or games}, args.runs)
    sys.exit(0 if agrees else 1)


if __name__ == "__main__":
    main()

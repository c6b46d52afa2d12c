#!/usr/bin/env python3
"""Times `icosasim score` as a whole process, beside plain words, Polars and `wc -l`.

    cargo build --release --bins --examples
    scripts/compare_words.py target/release [--list FILE --tiles CODE] [--threads T] [--runs N]

The default list is Debian's wpolish. The rivals know nothing of tiles of several letters, so choose a set
without them. Every rival's result is checked against icosasim's. Needs Polars, and GNU time.
"""

import argparse
import csv
import filecmp
import os
import shutil
import sys
import tempfile
from pathlib import Path

from timing import Run, race, run

TILES = Path(__file__).parent.parent / "data" / "tiles"
POLARS = Path(__file__).with_name("polars_words.py")


def show(title: str, results: dict[str, Run]) -> None:
    print(f"\n{title:<34}{'seconds':>9}{'/ icosasim':>12}{'peak MiB':>10}")
    for name, result in results.items():
        ratio = result.seconds / results["icosasim"].seconds
        print(f"  {name:<32}{result.seconds:>9.3f}{ratio:>12.2f}{result.peak_mib:>10.0f}")


def totals(summary: str) -> list[int]:
    values = {row["statistic"]: row["value"] for row in csv.DictReader(summary.splitlines())}
    return [int(values["words"]), int(values["total_score"])]


def check_totals(name: str, output: str, expected: list[int]) -> None:
    """Plain words gives an accented letter no points unless it has a tile, so it may fall a little short."""
    words, total = map(int, output.split()[:2])
    if words != expected[0] or not 0.99 * expected[1] <= total <= expected[1]:
        sys.exit(f"{name} counts {words} words and {total} points, and icosasim {expected}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("build", type=Path, help="the folder of the release build")
    parser.add_argument("--list", default="/usr/share/dict/polish")
    parser.add_argument("--tiles", default="pl")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", choices=["statistics", "rows", "scale"], help="run one comparison")
    args = parser.parse_args()
    tiles = str(TILES / f"{args.tiles}.csv")
    score = [str(args.build / "icosasim"), "score", "--tiles", args.tiles, "--format=csv", "--table=summary"]
    polars = [sys.executable, str(POLARS), tiles, args.list]
    expected = totals(run([*score, args.list], args.threads).output)
    print(f"{args.list}: {expected[0]:,} words; {args.threads} threads; medians of {args.runs} runs")

    if args.only in (None, "statistics"):
        commands = {
            "icosasim": [*score, args.list],
            "plain words": [str(args.build / "examples" / "plain-words"), tiles, args.list],
            "Polars": polars,
            "wc -l": ["wc", "-l", args.list],
        }
        results = race(commands, args.threads, args.runs)
        for rival in ("plain words", "Polars"):
            check_totals(rival, results[rival].output, expected)
        show("statistics", results)
    with tempfile.TemporaryDirectory() as scratch:
        if args.only in (None, "rows"):
            compare_rows([*score, args.list], polars, Path(scratch), args.threads, args.runs)
        if args.only in (None, "scale"):
            compare_sizes(score, Path(args.list), Path(scratch), args.threads, args.runs)


def compare_rows(score: list[str], polars: list[str], scratch: Path, threads: int, runs: int) -> None:
    ours, theirs = scratch / "report", scratch / "polars.csv"
    results = race(
        {"icosasim": [*score, "--out", str(ours)], "Polars": [*polars, str(theirs)]}, threads, runs
    )
    if not filecmp.cmp(ours / "words.csv", theirs, shallow=False):
        sys.exit("Polars wrote other rows than icosasim")
    last_write = float(results["Polars"].output.split()[2])
    results["Polars, its last write_csv alone"] = Run(last_write, results["Polars"].peak_mib, "")
    show("from the list to words.csv on disk", results)


def compare_sizes(score: list[str], usual: Path, scratch: Path, threads: int, runs: int) -> None:
    large, out = scratch / "large.txt", ["--out", str(scratch / "sized")]
    with large.open("wb") as copies:
        for _ in range(10):
            with usual.open("rb") as copy:
                shutil.copyfileobj(copy, copies)
    for title, options in (("statistics", []), ("words.csv", out)):
        commands = {
            "icosasim": [*score, str(usual), *options],
            "ten times the list": [*score, str(large), *options],
        }
        show(f"{title} at ten times the size", race(commands, threads, runs))


if __name__ == "__main__":
    main()

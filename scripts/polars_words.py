#!/usr/bin/env python3
"""Scores a word list with Polars: the rival in compare_words.py.

    polars_words.py TILE_FILE LIST [OUT]

Prints the number of words and their total score. With OUT it writes the columns of words.csv there, and also
prints the seconds that the writing alone took. The tiles must be single letters.
"""

import os
import sys
import time
import unicodedata

import polars as pl


def spellings(letters: list[str]) -> dict[str, str]:
    """Each accented Latin capital without a tile, and the letter that it plays as."""
    bare = {chr(code): unicodedata.normalize("NFD", chr(code))[0] for code in range(0xC0, 0x250)}
    return {marked: base for marked, base in bare.items() if marked not in letters and base in letters}


def main(tile_file: str, word_list: str, out: str | None = None) -> None:
    bag = pl.read_csv(tile_file).select("tile", "points", "count")
    blanks = bag.filter(pl.col("tile") == "?")["count"].sum()
    tiles = bag.filter(pl.col("tile") != "?").rows()
    words = pl.scan_csv(word_list, has_header=False, new_columns=["word"], separator="\t", quote_char=None)
    folded = pl.col("word").str.to_uppercase().str.replace_many(spellings([tile for tile, _, _ in tiles]))
    words = words.with_columns(folded=folded)
    if out is None:
        # One pattern for each value takes far fewer passes than one for each tile.
        classes = {
            value: "".join(tile for tile, points, _ in tiles if points == value) for _, value, _ in tiles
        }
        score = pl.sum_horizontal(
            pl.col("folded").str.count_matches(f"[{c}]") * v for v, c in classes.items()
        )
        counts = words.group_by(score=score).len().collect(engine="streaming").rows()
        print(sum(n for _, n in counts), sum(points * n for points, n in counts))
        return

    words = words.with_columns(
        pl.col("folded").str.count_matches(t, literal=True).alias(t) for t, _, _ in tiles
    )
    words = words.with_columns(
        length=pl.col("folded").str.len_chars() - pl.col("folded").str.count_matches(r"\P{L}"),
        score=pl.sum_horizontal(pl.col(tile) * points for tile, points, _ in tiles),
        blanks_needed=pl.sum_horizontal(
            pl.col(tile).clip(lower_bound=held) - held for tile, _, held in tiles
        ),
    )
    is_all_tiles = pl.sum_horizontal(tile for tile, _, _ in tiles) == pl.col("folded").str.len_chars()
    playable = is_all_tiles & pl.col("length").is_between(2, 15) & (pl.col("blanks_needed") <= blanks)
    words = words.select("word", "length", "score", "blanks_needed", playable=playable.cast(pl.UInt8))
    table = words.collect(engine="streaming")
    start = time.perf_counter()
    with open(out, "wb") as file:
        table.write_csv(file)
        # icosasim waits for the disk too.
        os.fsync(file.fileno())
    print(len(table), table["score"].sum(), time.perf_counter() - start)


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])

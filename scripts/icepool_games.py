"""Games written for both icosasim and icepool. Run with a hard game's name, it prints icepool's answer."""

import functools
import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

# icepool's operators are too dynamic for its annotations to help.
icepool: Any = __import__("icepool")
d, Die, Deck = icepool.d, icepool.Die, icepool.Deck


@dataclass
class Game:
    arguments: list[str]
    solve: Callable[[], Any]
    # Whether it is endless, or its fractions are too long to be printed.
    in_floats: bool = False
    is_mean_alone: bool = False


def expressions(games: dict[str, Callable[[], Any]]) -> dict[str, Game]:
    return {text: Game([text], solve, "!" in text or "xk" in text) for text, solve in games.items()}


def print_answer(game: Game) -> None:
    sys.setrecursionlimit(10_000)  # icepool recurses once for each die of a sum.
    sys.set_int_max_str_digits(0)
    json.dump(list(game.solve().items()), sys.stdout)


def compounding(sides: int, depth: int = 20) -> Any:
    return d(sides).explode(depth=depth)


def beats(ours: Any, theirs: Any) -> Any:
    """The pools must be of one size: icepool pairs others wrongly."""
    return ours.sort_pair(">", theirs).size()


@functools.cache
def risk_throw(attackers: int, defenders: int) -> Any:
    pairs = min(attackers, defenders)
    return beats(d(6).pool(attackers).highest(pairs), d(6).pool(defenders).highest(pairs))


def risk(armies: int) -> Game:
    """Stepped a fixed number of times, which for icepool is far quicker than solving the chain."""

    def step(attackers: int, defenders: int) -> Any:
        if attackers == 0 or defenders == 0:
            return attackers, defenders
        pairs = min(attackers, defenders, 2)
        won = risk_throw(min(attackers, 3), min(defenders, 2))
        return won.map(lambda won: (attackers - pairs + won, defenders - won))

    def solve() -> Any:
        return Die([(armies, armies)]).map(step, star=True, repeat=2 * armies).marginals[0]

    return Game(["risk-battle", "--set", f"attack={armies}", "--set", f"defence={armies}"], solve)


def pig() -> Any:
    def step(total: int, is_over: bool) -> Any:
        if is_over:
            return total, True
        return d(6).map(lambda die: (0, True) if die == 1 else (total + die, total + die >= 20))

    return Die([(0, False)]).map(step, star=True, repeat=10).marginals[0]


def ranks() -> Any:
    return Deck(range(2, 15), times=4).deal(5)


QUICK = expressions(
    {
        "4d6kh3": lambda: d(6).highest(4, 3),
        "60d6": lambda: 60 @ d(6),
        "20d20kh5": lambda: d(20).highest(20, 5),
        "15d12kl4": lambda: d(12).lowest(15, 4),
        "12d10dh2dl3": lambda: d(10).pool(12)[3:-2].sum(),
        "4d6ro1dl1": lambda: d(6).reroll([1], depth=1).highest(4, 3),
        "6d8rr<=2kh4": lambda: d(8).reroll([1, 2], depth="inf").highest(6, 4),
        "8d6min2max5": lambda: 8 @ d(6).clip(2, 5),
        "30d10cs>=8": lambda: 30 @ (d(10) >= 8),
        "4dF - d%": lambda: 4 @ (d(3) - 2) - d(100),
        "8d6 + 4d8 + 2d10 - d12 * d4": lambda: 8 @ d(6) + 4 @ d(8) + 2 @ d(10) - d(12) * d(4),
        "30d6 > 20d10": lambda: 30 @ d(6) > 20 @ d(10),
        "max(10d6, 5d12)": lambda: icepool.highest(10 @ d(6), 5 @ d(12)),
        "highest([3d6, 3d6, 3d6, 3d6], 2)": lambda: (3 @ d(6)).pool(4)[-2],
        "same(12d20)": lambda: d(20).pool(12).largest_count(),
        "distinct(15d12)": lambda: d(12).pool(15).unique().size(),
        "run(12d12)": lambda: d(12).pool(12).largest_straight(),
        "beats(6d6, 6d8)": lambda: beats(d(6).pool(6), d(8).pool(6)),
        "count(12d10 >= d10)": lambda: d(10).map(lambda target: 12 @ (d(10) >= target)),
        "5d6!": lambda: 5 @ compounding(6),
        "4d10!!kh2": lambda: compounding(10, 14).highest(4, 2),
        "3d6xkh2": lambda: d(6).explode_to_pool(3, depth=18).highest(2).sum(),
        "max(d8!!, d6!!)": lambda: icepool.highest(compounding(8), compounding(6)),
    }
) | {
    "sum of a poker hand": Game(["poker-hand", "--of", "sum(hand.rank)"], lambda: ranks().sum()),
    "straights in a poker hand": Game(
        ["poker-hand", "--of", "run(hand.rank)"], lambda: ranks().largest_straight()
    ),
    "4d6kh3 given 15 or more": Game(
        ["4d6kh3", "--given", "payout >= 15"], lambda: d(6).highest(4, 3).truncate(min_outcome=15)
    ),
    "pig": Game(["pig"], pig),
    "risk 12": risk(12),
}

HARD = expressions(
    {
        "1000d6": lambda: 1000 @ d(6),
        "50d100kh25": lambda: d(100).highest(50, 25),
        "200d6dl1": lambda: d(6).highest(200, 199),
        "60d20dh10dl10": lambda: d(20).pool(60)[10:-10].sum(),
        "10d10!!kh5": lambda: compounding(10).highest(10, 5),
        "100d6 + 100d8 + 100d10": lambda: 100 @ d(6) + 100 @ d(8) + 100 @ d(10),
        "same(40d365)": lambda: d(365).pool(40).largest_count(),
        "run(50d30)": lambda: d(30).pool(50).largest_straight(),
        "beats(20d10, 20d10)": lambda: beats(d(10).pool(20), d(10).pool(20)),
    }
) | {"risk 50": risk(50)}

if __name__ == "__main__":
    print_answer(HARD[sys.argv[1]])

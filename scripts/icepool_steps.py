"""Games of steps for both icosasim and icepool. Run with a game's name, it prints icepool's answer.

Each is in the quickest form that was found for icepool, however far that is from its rules.
"""

import functools
import sys
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from icepool_games import Deck, Die, Game, d, expressions, icepool, print_answer

ROOT = Path(__file__).parent.parent
Pool, coin = icepool.Pool, icepool.coin


def case(name: str, *settings: str) -> list[str]:
    return [str(ROOT / f"tests/data/steps/{name}.toml"), *(f"--set={setting}" for setting in settings)]


def bench(name: str) -> list[str]:
    return [str(ROOT / f"benches/steps/{name}.toml")]


def volley(attacks: int) -> Game:
    """One attack is followed to its end, and then the attacks are added up."""

    def solve() -> Any:
        hits = d(6).reroll([1], depth=1).map(lambda die: (die >= 3) + (die == 6))
        return attacks @ (hits @ coin(1, 2).if_else(coin(2, 3).if_else(d(3), 0), 0)).simplify()

    return Game(case("volley", f"attacks={attacks}"), solve, in_floats=attacks > 100)


def duel() -> Any:
    def damage(bonus: int, armour: int, sides: int) -> Any:
        return d(20).map(
            lambda roll: 2 @ d(sides) if roll == 20 else d(sides) if roll + bonus >= armour else 0
        )

    blows = icepool.tupleize(damage(4, 16, 10), damage(6, 12, 8)).reroll([(0, 0)], depth="inf").simplify()

    @functools.cache
    def wins(knight: int, ogre: int) -> Any:
        if knight <= 0 or ogre <= 0:
            return int(ogre <= 0)
        return blows.map(lambda ours, theirs: wins(knight - ours, ogre - theirs)).simplify()

    return wins(12, 15)


def horses(length: int) -> Game:
    two_dice = 2 @ d(6)

    @functools.cache
    def winner(steps: tuple[int, ...]) -> Any:
        def move(horse: int) -> Any:
            at = horse - 2
            return (
                horse if steps[at] + 1 == length else winner((*steps[:at], steps[at] + 1, *steps[at + 1 :]))
            )

        return two_dice.map(move)

    return Game(case("horses", f"length={length}"), lambda: winner((0,) * 11))


def draw(left: tuple[int, ...], then: Callable[[int, tuple[int, ...]], Any]) -> Any:
    """`then` takes the kind of card that is drawn, and how many of each kind that leaves."""
    kinds = Die({kind: copies for kind, copies in enumerate(left) if copies})
    return kinds.map(lambda kind: then(kind, (*left[:kind], left[kind] - 1, *left[kind + 1 :]))).simplify()


def modifier_deck() -> Any:
    """Each kind of card, counted from 0, does that much damage."""
    full = (1, 1, 5, 6, 5, 1, 1)

    @functools.cache
    def total(left: tuple[int, ...], attacks: int) -> Any:
        if attacks == 0:
            return 0
        return draw(left, lambda kind, rest: total(full if kind in (0, 6) else rest, attacks - 1) + kind)

    return total(full, 6)


def draw_to_thirty() -> Any:
    @functools.cache
    def last(left: tuple[int, ...], total: int) -> Any:
        return total if total >= 30 else draw(left, lambda kind, rest: last(rest, total + kind + 1))

    return last((4,) * 9 + (16,), 0)


def pity() -> Any:
    pulls = Die([90])
    for misses in reversed(range(89)):
        pulls = coin(6 + 60 * max(0, misses - 72), 1000).if_else(misses + 1, pulls)
    return pulls + coin(1, 2).if_else(0, pulls)


def slot_lines() -> Any:
    """It has the mean of the game and no more: every line is like the first, and the scatter is apart."""
    with open(case("slot-lines")[0], "rb") as file:
        lookups = tomllib.load(file)["lookups"]

    def win(first: str, *others: str) -> int:
        reach = next((at for at, sign in enumerate(others) if sign not in (first, "W")), 4)
        return int(lookups["prize"].get(first, [0] * 5)[reach])

    def scatters(strip: list[str]) -> Any:
        return Die([(strip * 2)[stop : stop + 3].count("S") for stop in range(32)])

    line = icepool.map(win, *(Die(strip) for strip in lookups["strip"]))
    seen: Any = sum(map(scatters, lookups["strip"]))
    return 20 * line + (seen >= 3).if_else(40, 0)


def attrition() -> Any:
    hits = functools.cache(lambda soldiers, target: soldiers @ coin(target, 6).simplify())

    @functools.cache
    def left(ours: int, theirs: int) -> Any:
        if ours <= 0 or theirs <= 0:
            return max(ours, 0)

        def shoot(our_hits: int, their_hits: int) -> Any:
            return left(ours - their_hits, theirs - our_hits) if our_hits or their_hits else icepool.Reroll

        return icepool.map(shoot, hits(ours, 3), hits(theirs, 2)).simplify()

    return left(16, 16)


def wanted_faces() -> Any:
    throw = functools.cache(lambda wanted: (Pool(wanted) - d(6).pool(len(wanted))).expand())
    return Die([(1, 1, 2, 2, 3, 3, 4, 4, 5, 6)]).map(throw, star=False, repeat=3).map(len, star=False)


def best_four() -> Any:
    throw = functools.cache(lambda best: Pool([*best, d(10), d(10), d(10)]).highest(4).expand())
    return Die([(0, 0, 0, 0)]).map(throw, star=False, repeat=6).map(sum, star=False)


def shrinking_pool() -> Any:
    @functools.cache
    def paid(pool: int, throws: int) -> Any:
        if pool == 0 or throws == 0:
            return 0
        return (pool @ coin(5, 6)).map(lambda kept: paid(kept, throws - 1) + kept).simplify()

    return paid(40, 10)


def streak() -> Any:
    def flip(streaks: tuple[int, int], is_head: bool) -> tuple[int, int]:
        now = streaks[0] + 1 if is_head else 0
        return now, max(now, streaks[1])

    return Die([(0, 0)]).map(flip, coin(1, 2), star=False, repeat=200).marginals[1]


def bankroll() -> Any:
    return Die([100]).map(lambda chips, won: chips and chips + (1 if won else -1), coin(18, 37), repeat=1000)


def surplus(dice: int, sides: int) -> Any:
    left = (d(sides).pool(dice) - d(sides).pool(dice)).highest_outcome_and_count()
    return left.map(lambda face, count: face if count else 0)


def attack() -> Any:
    return d(20).map(lambda roll: 4 @ d(6) + 4 if roll == 20 else 2 @ d(6) + 4 if roll >= 8 else 0)


def unmatched() -> Any:
    size = icepool.multiset_function(lambda hands: (hands[0] - hands[1]).size())
    return size(Deck(range(13), times=4).deal((7, 7)))


def best_given_a_set() -> Any:
    both = icepool.multiset_function(lambda pool: (pool.highest(5).sum(), pool.largest_count()))
    return both(d(10).pool(20)).filter(lambda _, same: same >= 5, depth="inf").marginals[0]


HIT = "hit(r) = if(r == 20, 4d6 + 4, if(r >= 8, 2d6 + 4, 0))"

QUICK_STEPS = {
    "volley": volley(20),
    "duel": Game(case("duel"), duel),
    "horses": horses(2),
    "modifier-deck": Game(case("modifier-deck"), modifier_deck),
    "pity": Game(case("pity"), pity),
    "screening": Game(
        case("screening"),
        lambda: coin(1, 200).if_else(coin(98, 100), coin(3, 100)).if_else("positive", "negative"),
    ),
    "urns": Game(case("urns"), lambda: coin(2, 5).if_else(coin(5, 10), coin(4, 10))),
    "two-hands": Game(bench("two-hands"), unmatched),
    "best five given five alike": Game(
        ["r = 20d10; sum(keep_highest(r, 5))", "--given", "same(r) >= 5"], best_given_a_set
    ),
} | expressions(
    {
        "a = 11d6; b = 11d6; max(join([0], without(a, b)))": lambda: surplus(11, 6),
        "((3d6)d6)d6": lambda: ((3 @ d(6)) @ d(6)) @ d(6),
        f"{HIT}; n = 4d10; sum([hit(d20) for i in 1..n])": lambda: (4 @ d(10)) @ attack(),
        "beats([sum(3d6) for i in 1..6], [sum(4d6kh3) for i in 1..6])": lambda: (
            (3 @ d(6)).pool(6).sort_pair(">", d(6).highest(4, 3).pool(6)).size()
        ),
        "sum(keep_highest(without(10d10ro1, 6d10), 3))": lambda: (
            (d(10).reroll([1], depth=1).pool(10) - d(10).pool(6)).highest(3).sum()
        ),
        "a = 10d10; b = 6d10; sum([v for v in a if v not in b])": lambda: (
            d(10).pool(10).drop_outcomes(d(10).pool(6)).sum()
        ),
        "r = (2d6)d10; sum([count(r, f) // 2 for f in 1..10])": lambda: (2 @ d(6)).map(
            lambda dice: (d(10).pool(dice) // 2).size()
        ),
    }
)

STEPS = (
    QUICK_STEPS
    | {
        "slot-lines": Game(case("slot-lines"), slot_lines, is_mean_alone=True),
        "volley 100": volley(100),
        "volley 300": volley(300),
        "horses 3": horses(3),
        "attrition": Game(bench("attrition"), attrition, in_floats=True),
        "shrinking-pool": Game(bench("shrinking-pool"), shrinking_pool),
        "wanted-faces": Game(bench("wanted-faces"), wanted_faces),
        "best-four": Game(bench("best-four"), best_four),
        "draw-to-thirty": Game(bench("draw-to-thirty"), draw_to_thirty),
        "streak": Game(bench("streak"), streak),
        "bankroll": Game(bench("bankroll"), bankroll, in_floats=True),
        "queue": Game(
            bench("queue"),
            lambda: Die([0]).map(lambda waiting, more: max(0, waiting + more), d(6) - d(6), repeat=200),
        ),
    }
    | expressions(
        {
            "sum(without(20d6, 20d6))": lambda: (d(6).pool(20) - d(6).pool(20)).sum(),
            "(d100)d20": lambda: d(100) @ d(20),
            "a = 12d20; b = 12d20; max(join([0], without(a, b)))": lambda: surplus(12, 20),
        }
    )
)

if __name__ == "__main__":
    print_answer(STEPS[sys.argv[1]])

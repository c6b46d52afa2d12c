#!/usr/bin/env python3
"""Reproduces stream 2 with NumPy's generator, as docs/stream.md defines it, and prints payouts in order.

    scripts/numpy_stream2.py craps-pass --rounds 10 --seed 42

It shares no code with icosasim. The games are written out below; add one to reproduce your own.
Those that are neither built in nor expressions are files in tests/data/steps.
"""

import argparse
import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache

import numpy as np
from numpy_stream import seeded

BLOCK = 2**18
LANES = 512


def width(size: int) -> int:
    """The bits of a draw among so many outcomes."""
    return 16 if size <= 4096 else 32 if size <= 2**24 else 64


def generator(seed: int, block: int, pool: int, slot: int, group: int) -> np.random.PCG64DXSM:
    block, slot = block + 3**30 * (slot // 20_000), slot % 20_000
    return seeded(seed).jumped(((block * 10_001 + pool) * 20_001 + slot) * 129 + group)


@cache
def words(seed: int, block: int, pool: int, slot: int, group: int, page: int) -> list[int]:
    """A generator's words, 1,024 to a page."""
    return [
        int(word) for word in generator(seed, block, pool, slot, group).advance(1024 * page).random_raw(1024)
    ]


class Lane:
    """Throws dice. A game asks for each of its pools in the order of throwing, and then calls `next_throw`.

    A pool has the number after the last one's, unless `numbered` says otherwise.
    """

    def __init__(self, seed: int, block: int, lane: int) -> None:
        self.seed, self.block, self.lane = seed, block, lane
        self.own = generator(seed, block, 0, 0, lane)
        self.throw, self.pool = 0, 0

    def next_throw(self) -> None:
        self.throw, self.pool = self.throw + 1, 0

    def numbered(self, pool: int) -> "Lane":
        self.pool = pool - 1
        return self

    def shared(self, slot: int) -> int:
        page, word = divmod(self.throw, 1024)
        return (
            words(self.seed, self.block, self.pool, slot, self.lane // 4, page)[word] >> 16 * (self.lane % 4)
            & 0xFFFF
        )

    def outcome(self, size: int, bits: int | None = None) -> int:
        span = 2 ** width(size)
        while bits is None or bits * size % span < span % size:
            bits = int(self.own.random_raw()) % span
        return int(bits * size // span)

    def choices(self, sizes: list[int]) -> list[int]:
        """The next pool, whose dice choose among so many tickets each."""
        self.pool += 1
        chosen: list[int] = []
        slot = 0
        while len(chosen) < len(sizes):
            end, size = len(chosen) + 1, sizes[len(chosen)]
            while end < len(sizes) and size * sizes[end] <= 4096:
                end, size = end + 1, size * sizes[end]
            parts = width(size) // 16
            outcome = self.outcome(size, sum(self.shared(slot + part) << 16 * part for part in range(parts)))
            slot += parts
            for die in sizes[len(chosen) : end]:
                size //= die
                choice, outcome = divmod(outcome, size)
                chosen.append(choice)
        return chosen

    def dice(self, count: int, sides: int) -> list[int]:
        return [choice + 1 for choice in self.choices([sides] * count)]

    def among(self, count: int, tickets: list[int]) -> list[int]:
        return [tickets[choice] for choice in self.choices([len(tickets)] * count)]

    def successes(self, count: int, numerator: int, denominator: int) -> int:
        return sum(choice >= denominator - numerator for choice in self.choices([denominator] * count))

    def varying_chance(self, count: int, chance: Fraction) -> int:
        """The successes of a chance that reads state or dice."""
        self.pool += 1
        successes = 0
        for slot in range(count):
            rest = chance * 2**16 - self.shared(slot)
            while 0 < rest < 1:
                rest = rest * 2**16 - int(self.own.random_raw()) % 2**16
            successes += rest >= 1
        return successes

    def cards(self, count: int, deck: list[int]) -> list[int]:
        """Takes the cards out of `deck`."""
        return [deck.pop(choice) for choice in self.choices([len(deck) - taken for taken in range(count)])]

    def again(self, sides: int) -> int:
        return self.outcome(sides) + 1


def rerolled_and_exploding(lane: Lane) -> int:
    dice = [lane.again(6) if die == 1 else die for die in lane.dice(5, 6)]
    for die in list(dice):
        while die == 6:
            die = lane.again(6)
            dice.append(die)
    return sum(dice) + max(lane.dice(3, 70_000))


def keno(lane: Lane) -> int:
    caught = sum(ball <= 6 for ball in lane.cards(20, list(range(1, 81))))
    return {3: 1, 4: 4, 5: 80, 6: 1500}.get(caught, 0)


def craps_pass(lane: Lane) -> int:
    point = sum(lane.dice(2, 6))
    if point in (2, 3, 7, 11, 12):
        return 2 * (point in (7, 11))
    total = 0
    while total not in (7, point):
        lane.next_throw()
        total = sum(lane.dice(2, 6))
    return 2 * (total == point)


def risk_battle(lane: Lane) -> int:
    attackers, defenders = 10, 10
    while True:
        attack, defence = (
            sorted(lane.dice(count, 6))[::-1] for count in (min(attackers, 3), min(defenders, 2))
        )
        wins = [ours > theirs for ours, theirs in zip(attack, defence, strict=False)]
        attackers, defenders = attackers - wins.count(False), defenders - wins.count(True)
        if 0 in (attackers, defenders):
            return attackers
        lane.next_throw()


def tickets(weights: dict[int, int]) -> list[int]:
    unit = math.gcd(*weights.values())
    return [face for face, weight in weights.items() for _ in range(weight // unit)]


def volley(lane: Lane) -> int:
    shots = [lane.again(6) if die == 1 else die for die in lane.dice(20, 6)]
    hits = sum(die >= 3 for die in shots) + shots.count(6)
    wounds = sum(die >= 4 for die in lane.dice(hits, 6))
    unsaved = sum(die <= 4 for die in lane.dice(wounds, 6))
    return sum(lane.dice(unsaved, 3))


def urns(lane: Lane) -> int:
    [is_white] = lane.among(1, tickets({1: 2, 0: 3}))
    return lane.among(1, tickets({1: 4 + is_white, 0: 6 - is_white}))[0]


def pity(lane: Lane) -> int:
    pulls, misses, is_sure = 1, 0, False
    while True:
        prize = lane.varying_chance(1, Fraction(min(1000, 6 + 60 * max(0, misses - 72)), 1000))
        is_wanted = lane.successes(1, 1, 2)
        if prize and (is_sure or is_wanted):
            return pulls
        pulls, misses, is_sure = pulls + 1, 0 if prize else misses + 1, is_sure or bool(prize)
        lane.next_throw()


def modifier_deck(lane: Lane) -> int:
    full = tickets({-9: 1, -2: 1, -1: 5, 0: 6, 1: 5, 2: 1, 9: 1})
    deck, total = list(full), 0
    for attack in range(6):
        if attack:
            lane.next_throw()
        [card] = lane.cards(1, deck)
        total += 6 if card == 9 else max(0, 3 + card)
        if abs(card) == 9:
            deck = list(full)
    return total


def called_twice(lane: Lane) -> int:
    rolls = [lane.dice(1, 20)[0] for _ in range(2)]
    damage = [sum(lane.dice(8, 6)) for _ in range(2)]
    return sum(dealt for roll, bonus, dealt in zip(rolls, (5, 3), damage, strict=True) if roll + bonus >= 15)


def counted_and_listed(lane: Lane) -> int:
    [count] = lane.numbered(2).dice(1, 9)
    faces = tickets({1: 2, 2: 1, 5: 1, 8: 1})
    dice = lane.numbered(1).among(count, faces)
    for place in range(count):
        while dice[place] in (1, 5):
            dice[place] = faces[lane.again(len(faces)) - 1]
    return sum(dice) + sum(faces[lane.again(len(faces)) - 1] for die in dice if die == 8)


GAMES: dict[str, Callable[[Lane], int]] = {
    "20d20kh5": lambda lane: sum(sorted(lane.dice(20, 20))[-5:]),
    "5d6ro1! + max(3d70000)": rerolled_and_exploding,
    "keno": keno,
    "craps-pass": craps_pass,
    "risk-battle": risk_battle,
    "volley.toml": volley,
    "urns.toml": urns,
    "pity.toml": pity,
    "modifier-deck.toml": modifier_deck,
    "hit(bonus) = if(d20 + bonus >= 15, 8d6, 0); hit(5) + hit(3)": called_twice,
    "(d9)d{8, 1, 1, 2, 5}rr[1, 5]xo": counted_and_listed,
    "binomial(9, 400000000/1000000007)": lambda lane: lane.successes(9, 400_000_000, 1_000_000_007),
}


def payouts(game: str, seed: int, block: int, rounds: int) -> Iterator[int]:
    """What the first so many rounds of a block pay."""
    lanes = [Lane(seed, block, lane) for lane in range(min(rounds, LANES))]
    for number in range(rounds):
        yield GAMES[game](lanes[number % LANES])
        lanes[number % LANES].next_throw()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--rounds", required=True, type=int)
    parser.add_argument("--seed", required=True, type=lambda text: int(text, 0))
    args = parser.parse_args()
    for block, first in enumerate(range(0, args.rounds, BLOCK)):
        print(*payouts(args.game, args.seed, block, min(BLOCK, args.rounds - first)), sep="\n")


if __name__ == "__main__":
    main()

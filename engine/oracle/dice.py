"""Random choices for writing programs."""

import random


class Dice(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def pick[T](self, *options: T) -> T:
        return self.choice(options)

    def weighted[T](self, weights: dict[T, int]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def permutation(self, length: int) -> tuple[int, ...]:
        return tuple(self.sample(range(length), length))

    def maybe(self, text: str, probability: float = 0.5) -> str:
        return text if self.chance(probability) else ""

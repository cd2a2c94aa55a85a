"""Do arithmetic on 0 to n - 1, as the product of one finite field for each prime factor of n."""

from itertools import product


class Field:
    """A finite field reads an element's digits, in base `prime`, as a polynomial's coefficients."""

    def __init__(self, prime: int, order: int) -> None:
        self.prime, self.order = prime, order
        # Try each value for the highest power of x, until the powers of x give every element.
        self.powers = next(
            powers for top in range(1, order) if len(powers := self._powers(top)) == order - 1
        )
        self.logs = {power: n for n, power in enumerate(self.powers)}

    def add(self, one: int, other: int, times: int = 1) -> int:
        total, unit = 0, 1
        while unit < self.order:
            total += (one // unit + other // unit * times) % self.prime * unit
            unit *= self.prime
        return total

    def multiply(self, one: int, other: int) -> int:
        if not one or not other:
            return 0
        return self.powers[(self.logs[one] + self.logs[other]) % (self.order - 1)]

    def _powers(self, top: int) -> list[int]:
        powers = [1]
        for _ in range(self.order):
            carry, rest = divmod(powers[-1] * self.prime, self.order)
            if (power := self.add(rest, top, carry)) == 1:
                return powers
            powers.append(power)
        return []


class Ring:
    def __init__(self, order: int) -> None:
        self.fields = []
        for prime in range(2, order + 1):
            power = 1
            while order % prime == 0:
                order, power = order // prime, power * prime
            if power > 1:
                self.fields.append(Field(prime, power))
        self._parts = list(product(*(range(field.order) for field in self.fields)))
        self._whole = {parts: n for n, parts in enumerate(self._parts)}

    def add(self, one: int, other: int, times: int = 1) -> int:
        parts = zip(self.fields, self._parts[one], self._parts[other], strict=True)
        return self._whole[tuple(field.add(a, b, times) for field, a, b in parts)]

    def scale(self, element: int, by: int) -> int:
        """Multiply in each field. Factors below every field's order have invertible differences."""
        parts = zip(self.fields, self._parts[element], strict=True)
        return self._whole[tuple(field.multiply(part, by) for field, part in parts)]

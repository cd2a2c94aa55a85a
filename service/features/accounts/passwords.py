"""Passwords, hashed with argon2."""

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from service.runtime.threads import run_in_thread

SHORTEST, LONGEST = 8, 256


def hashed(password: str) -> str:
    return run_in_thread(lambda: PasswordHasher().hash(password))


def matches(stored: str | None, password: str) -> bool:
    if not stored:
        hashed(password)  # as slow as a check, so the time taken gives nothing away
        return False

    def check() -> bool:
        try:
            return PasswordHasher().verify(stored, password)
        except VerificationError:
            return False

    return run_in_thread(check)

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from service.runtime.threads import run_in_thread

SHORTEST, LONGEST = 8, 256


def hashed(password: str) -> str:
    return run_in_thread(lambda: PasswordHasher().hash(password))


def matches(stored: str, password: str) -> bool:
    try:
        return run_in_thread(lambda: PasswordHasher().verify(stored, password))
    except VerificationError:
        return False

"""An OpenID Connect provider that others wrote, on loopback."""

from contextlib import contextmanager

from oidc_provider_mock import User, run_server_in_thread

# Two members share a mail address, which must tie neither to the other's account.
MEMBERS = [
    User(sub="jo", claims={"preferred_username": "Jo", "email": "family@example.org"}),
    User(sub="al", claims={"preferred_username": "Al", "email": "family@example.org"}),
]


@contextmanager
def providing(port=0):
    """Yields the issuer."""
    with run_server_in_thread(port, require_nonce=True, user_claims=MEMBERS) as server:
        yield f"http://localhost:{server.server_port}"

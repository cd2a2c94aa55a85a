"""Banning a player. The account stays, so its name can't be taken again."""

from service.accounts import my_data
from service.wiring import Velodrome


def ban(velodrome: Velodrome, player: str) -> None:
    """The door is shut first, so that they can't sit down again meanwhile. Safe to repeat."""
    velodrome.players.ban(player)
    tokens = velodrome.sign_ins.tokens
    tokens.revoke(player, *(token.id for token in tokens.of(player)))
    my_data.withdraw(velodrome, player)

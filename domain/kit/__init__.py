"""A game's package imports only this. docs/contributors/adding-a-game.md walks through it."""

from domain.chance import Chance
from domain.events import Command, Event
from domain.kit.adapter import Game
from domain.messages import Message, SeatName, msg

__all__ = ["Chance", "Command", "Event", "Game", "Message", "SeatName", "msg"]

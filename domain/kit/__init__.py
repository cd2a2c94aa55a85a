"""A game imports only this. docs/contributors/kit.md describes every name."""

from domain.chance import Chance, DiceAhead, NoChance
from domain.events import Command, Event, Json, plain
from domain.kit import plane, svg
from domain.kit.forecaster import Forecaster
from domain.kit.game import Game
from domain.kit.graph import cut_off
from domain.kit.lesson import read_lessons
from domain.kit.parts import (
    Coach,
    Mode,
    Note,
    Onlooker,
    Option,
    Page,
    Position,
    Scene,
    Setting,
    Story,
)
from domain.kit.translations import read_translations
from domain.kit.workshop import BuiltIn, Fault, Workshop
from domain.log import Entry
from domain.messages import Message, Refusal, SeatName, invalid, msg, plural, sentences
from domain.result import Result, drawn, rank, won_by
from domain.schemas import Between, Flag, Length, many, one_of, text, whole

__all__ = [
    "Between",
    "BuiltIn",
    "Chance",
    "Coach",
    "Command",
    "DiceAhead",
    "Entry",
    "Event",
    "Fault",
    "Flag",
    "Forecaster",
    "Game",
    "Json",
    "Length",
    "Message",
    "Mode",
    "NoChance",
    "Note",
    "Onlooker",
    "Option",
    "Page",
    "Position",
    "Refusal",
    "Result",
    "Scene",
    "SeatName",
    "Setting",
    "Story",
    "Workshop",
    "cut_off",
    "drawn",
    "invalid",
    "many",
    "msg",
    "one_of",
    "plain",
    "plane",
    "plural",
    "rank",
    "read_lessons",
    "read_translations",
    "sentences",
    "svg",
    "text",
    "whole",
    "won_by",
]

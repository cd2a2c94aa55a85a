"""Find which settings changed, and say from what to what."""

from domain.events import Json
from domain.messages import Message, msg, plural, sentences
from domain.tournament.scoring import TIEBREAKS

FORMATS = {
    "swiss": msg("Swiss"),
    "league": msg("League"),
    "knockout": msg("Knockout"),
    "double_elimination": msg("Double elimination"),
    "keirin": msg("Keirin"),
}
_LABELS = {
    "name": msg("Name"),
    "game_name": msg("Name of the game"),
    "description": msg("Description"),
    "visibility": msg("Who may see it"),
    "entry": msg("Who may enter"),
    "cap": msg("Most entrants"),
    "check_in": msg("Check-in"),
    "check_in_opens_at": msg("Check-in opens"),
    "starts_at": msg("Starts"),
    "round_minutes": msg("Minutes for a round"),
    "clubs_apart": msg("Keep members of a club apart"),
    "auto_rounds": msg("Start each round when the one before ends"),
    "rated": msg("Results count for ratings"),
    "reporting": msg("Who enters results"),
    "pairs": msg("Partners enter as a pair"),
    "format.type": msg("Format"),
    "format.table_size": msg("Players at a table"),
    "format.rounds": msg("Number of rounds"),
    "format.advance": msg("How many go on from each table"),
    "format.cut.top": msg("How many make the cut"),
    "format.cut.advance": msg("How many go on from each table"),
    "format.third_place": msg("Play for third place"),
    "format.cut.third_place": msg("Play for third place"),
    "format.groups": msg("Number of groups"),
    "scoring.low_wins": msg("The lowest score wins"),
    "scoring.points": msg("Points by place"),
    "scoring.bye": msg("Points for a bye"),
    "scoring.tiebreaks": msg("Tie-breaks, in order"),
    "clock.initial": msg("Time to start with"),
    "clock.increment": msg("Added each turn"),
    "clock.cap": msg("Most time in hand"),
    "clock.on_timeout": msg("When time runs out"),
    "clock.holidays": msg("Holidays stop the clocks"),
    "seed": msg("Seed"),
    "club": msg("Club"),
    "points": msg("Points by final rank"),
    "best_of": msg("Best results that count"),
}
_TYPED_IN = ("name", "game_name", "description", "club")
_CHOICES = {
    **FORMATS,
    **{name: each.title for name, each in TIEBREAKS.items()},
    "public": msg("Anybody"),
    "open": msg("Anybody"),
    "private": msg("Only entrants, and those with the invite link"),
    "invited": msg("Only those with the invite link"),
    "admins": msg("Admins"),
    "players": msg("Players"),
    "bot": msg("A bot stands in"),
    "forfeit": msg("Forfeit"),
}


def changed(before: Json, after: Json) -> Json:
    """Return the old and the new value of each setting that differs, by its dotted path."""
    old, new = _flat(before), _flat(after)
    pairs = {path: [old.get(path), new.get(path)] for path in new | old}
    # A switch that comes or goes with its group has not changed, unless it is on.
    differing = (path for path, (was, now) in pairs.items() if was != now and not _off(was, now))
    return {path: pairs[path] for path in differing}


def _off(*values: object) -> bool:
    return all(each is None or each is False for each in values)


def told(changes: Json) -> list[Message]:
    return [_change(path, old, new) for path, (old, new) in changes.items()]


def settings_changed(changes: Json) -> Message:
    return sentences(msg("The settings were changed."), *told(changes))


def duration(seconds: int) -> Message:
    if seconds % 86_400 == 0:
        return plural("{count} day", "{count} days", seconds // 86_400)
    if seconds % 3600 == 0:
        return plural("{count} hour", "{count} hours", seconds // 3600)
    if seconds % 60 == 0:
        return plural("{count} minute", "{count} minutes", seconds // 60)
    return plural("{count} second", "{count} seconds", seconds)


def _flat(values: Json) -> Json:
    flat: Json = {}
    for key, value in values.items():
        inner = _flat(value).items() if isinstance(value, dict) else None
        flat |= {key: value} if inner is None else {f"{key}.{path}": each for path, each in inner}
    return flat


def _change(path: str, old: object, new: object) -> Message:
    what = _LABELS.get(path) or msg("Points at tables of {size}", size=path.rpartition(".")[2])
    return msg("{what}: {old} → {new}.", what=what, old=_value(path, old), new=_value(path, new))


def _value(path: str, value: object) -> object:
    match value:
        case None | "" | []:
            return msg("none")
        case bool():
            return msg("yes") if value else msg("no")
        case str() if path in _TYPED_IN:
            return msg("“{text}”", text=value if len(value) <= 200 else f"{value[:200]}…")
        case str():
            return _CHOICES.get(value) or f"{value[:10]} {value[11:16]} UTC"
        case list():
            return [_value(path, each) for each in value]
        case int() if path.startswith("clock."):
            return duration(value)
    return f"{value:.15g}"

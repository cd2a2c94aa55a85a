"""These refusals say what is wrong with a record."""

from domain.messages import Message, Refusal, msg


def bad_file(reason: Message) -> Refusal:
    refusal = Refusal("invalid_record", "This is not a game’s record: {reason}", reason=reason)
    return refusal.worded_for_pages(
        msg("This file is not a game’s record. Choose one that was downloaded from a replay.")
    )


def bad_event(version: int, reason: Message) -> Refusal:
    refusal = Refusal(
        "invalid_record",
        "The record goes wrong at event {version}: {reason}",
        version=version,
        reason=reason,
    )
    words = msg(
        "The record goes wrong at event {version}. The file may be cut off, or have been edited.",
        version=version,
    )
    return refusal.with_facts(version=version).worded_for_pages(words)


def uncaused(version: int) -> Refusal:
    return bad_event(version, msg("No command could have caused it."))


def misfit(version: int) -> Refusal:
    return bad_event(version, msg("It doesn’t fit the game as it stood."))


def unreadable(error: object) -> Refusal:
    """Make a refusal that the caller, which knows the version, turns into a `bad_event`."""
    return Refusal("invalid_request", "Its data can’t be read: {error}", error=error)

"""Why a record is refused."""

from domain.words import Refusal, Say


def bad_file(reason: Say) -> Refusal:
    return Refusal("invalid_record", "This is not a game’s record: {reason}", reason=reason)


def bad_event(version: int, reason: Say) -> Refusal:
    refusal = Refusal(
        "invalid_record",
        "The record goes wrong at event {version}: {reason}",
        version=version,
        reason=reason,
    )
    return refusal.with_facts(version=version)

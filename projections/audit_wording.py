"""Put each line of a tournament's audit trail into a sentence."""

from collections.abc import Mapping, Sequence
from operator import itemgetter

from domain.events import Json
from domain.messages import Message, msg, sentences
from projections.audit import AuditLine
from projections.holders import Names
from projections.names import ERASED
from projections.settings_changes import duration, settings_changed, told

_SENTENCES = {
    "tournament_created": msg("The tournament was created."),
    "admin_added": msg("{player} became an admin."),
    "admin_removed": msg("{player} is no longer an admin."),
    "entrant_added": msg("{entrant} was entered."),
    "entry_confirmed": msg("{player} confirmed their entry."),
    "confirmations_lapsed": msg("It is now rated, so those who have entered are asked to confirm."),
    "claim_requested": msg("{player} asked for the entry of {person}."),
    "claim_refused": msg("The claim of {player} to the entry of {person} was dropped."),
    "entry_claimed": msg("The entry of {was} now belongs to the player {player}."),
    "claim_undone": msg("The entry of {person} no longer belongs to the player {player}."),
    "entrant_renamed": msg("The name of {entrant} was corrected."),
    "external_id_changed": msg("The club’s id for {entrant} was changed."),
    "message_sent": msg("A message was sent to the entrants."),
    "entrant_joined": msg("{entrant} joined."),
    "entrant_admitted": msg("{entrant} was admitted."),
    "entrant_checked_in": msg("{entrant} checked in."),
    "entrant_dropped": msg("{entrant} dropped out."),
    "entrant_disqualified": msg("{entrant} was disqualified."),
    "entrant_reinstated": msg("The disqualification of {entrant} was undone."),
    "entrant_substituted": msg("{person} came in as a substitute for {was}."),
    "league_drawn": msg("The league was drawn. Rematches: {rematches}."),
    "round_drawn": msg("Round {round} was drawn."),
    "round_discarded": msg("The draw of round {round} was discarded."),
    "round_published": msg("Round {round} was published."),
    "round_withdrawn": msg("Round {round} was withdrawn."),
    "tables_called_off": msg("The unfinished games of round {round} were called off."),
    "start_delayed": msg("It was time to start, but there were too few entrants."),
    "tournament_finished": msg("The tournament finished."),
    "tournament_reopened": msg("The final is now to be played again, so the tournament goes on."),
    "tournament_deleted": msg("The tournament was deleted."),
    "tournament_cancelled": msg("The tournament was cancelled."),
    "tournament_blanked": msg("A moderator has removed this tournament’s words."),
}
_SEEDED = {
    "rating": msg("The entrants were seeded by rating."),
    "season": msg("The entrants were seeded by a season’s standings."),
    "random": msg("The entrants were seeded by lot."),
}
MOST_TOLD = 20  # One line lists no more than this many changes.


def message_of(line: AuditLine, names: Names) -> Message:
    data, changes = line.data, line.changes
    who = {key: names.of(holder) for key, holder in line.holders.items()}
    match line.type:
        case "terms_changed":
            return settings_changed(changes)
        case "entrant_changed":
            entrant = who[data["entrant"]]
            return sentences(msg("The entry of {name} was changed.", name=entrant), *told(changes))
        case "entrants_seeded":
            return _SEEDED[data["by"]]
        case "result_reported":
            return _with_absentees(_result(line, who), line, who)
        case "places_reported":
            return _with_absentees(_report(line, who, names), line, who)
        case "round_reseated":
            moves = [_move(who[entrant], *seats) for entrant, seats in changes.items()]
            return _several(msg("The seats of round {n} were changed.", n=data["round"]), moves)
        case "apart_set":
            pairs = [_apart(pair, who, kept=bool(now)) for pair, (_, now) in changes.items()]
            return _several(msg("The pairs to keep apart were changed."), pairs)
        case "tournament_hidden" if data["hidden"]:
            return msg("A moderator has hidden this tournament.")
        case "tournament_hidden":
            return msg("A moderator has made this tournament visible again.")
        case "tournament_struck" if data["struck"]:
            return msg("A moderator has taken its results out of the ratings.")
        case "tournament_struck":
            return msg("A moderator has put its results back into the ratings.")
        case "round_clocks_changed":
            return _clocks(line)
    blanks: Json = {key: data[key] for key in ("round", "rematches") if key in data}
    blanks["player"] = names.players.get(data.get("player") or "", ERASED)
    if entrant := data.get("entrant", ""):
        member, holder = data.get("member") or 0, line.holders[entrant]
        was = line.holders.get("was", holder).people[member]
        blanks |= {"entrant": who[entrant], "was": names.of(was)}
        blanks["person"] = names.of(holder.people[member])
    return Message(_SENTENCES[line.type].text, blanks)


def _several(first: Message, more: list[Message]) -> Message:
    left = len(more) - MOST_TOLD
    rest = [msg("And {count} more.", count=left)] if left > 0 else []
    return sentences(first, *more[:MOST_TOLD], *rest)


def in_order(
    places: Mapping[str, int], who: Mapping[str, str], scores: Sequence[float | None] = ()
) -> list[Message]:
    """Word each entrant's place, best first. The places and any scores come in seat order."""
    score_of = dict(zip(places, scores, strict=False))

    def placed(entrant: str) -> Message:
        words = msg("{place}. {name}", place=places[entrant], name=who[entrant])
        if (score := score_of.get(entrant)) is None:
            return words
        return msg("{name} ({score})", name=words, score=f"{score:.15g}")

    return [*map(placed, sorted(places, key=places.__getitem__))]


def _with_absentees(result: Message, line: AuditLine, who: Mapping[str, str]) -> Message:
    seats = line.data.get("absent", ())
    absent = [name for seat, name in enumerate(who.values()) if seat in seats]
    return sentences(result, msg("Didn’t turn up: {names}.", names=absent)) if absent else result


def _result(line: AuditLine, who: Mapping[str, str]) -> Message:
    old, new = ({each: places[n] for each, places in line.changes.items()} for n in (0, 1))
    before, scores = line.data["scores_before"], line.data.get("scores", [])
    where = {key: line.data[key] for key in ("round", "table")}
    where["new"] = in_order(new, who, scores)
    if (old, before) == (new, scores):
        return msg("Round {round}, table {table}: the result stands at {new}.", **where)
    if None in old.values():
        return msg("Round {round}, table {table}: {new}.", **where)
    was = in_order(old, who, before)
    return msg(
        "Round {round}, table {table} was corrected to {new}. It was {old}.", old=was, **where
    )


def _report(line: AuditLine, who: Mapping[str, str], names: Names) -> Message:
    places = dict(zip(who, line.data["places"], strict=True))
    member, entrant = divmod(line.data["seat"], len(who))
    return msg(
        "{name} reported for round {round}, table {table}: {places}.",
        name=names.of([*line.holders.values()][entrant].people[member]),
        round=line.data["round"],
        table=line.data["table"],
        places=in_order(places, who, line.data.get("scores", [])),
    )


def _move(name: str, *seats: list[int] | None) -> Message:
    old, new = (
        msg("Table {table}, seat {seat}", table=each[0], seat=each[1]) if each else msg("Bye")
        for each in seats
    )
    return msg("{what}: {old} → {new}.", what=name, old=old, new=new)


def _apart(pair: str, who: Mapping[str, str], *, kept: bool) -> Message:
    one, other = (who[entrant] for entrant in pair.split())
    if kept:
        return msg("{one} and {other} should be kept apart.", one=one, other=other)
    return msg("{one} and {other} may meet again.", one=one, other=other)


def _clocks(line: AuditLine) -> Message:
    number, tables, extend, paused = itemgetter("round", "tables", "extend", "paused")(line.data)
    what = [msg("{time} added", time=duration(extend))] if extend else []
    if paused is not None:
        what.append(msg("paused") if paused else msg("resumed"))
    if not tables:
        return msg("The timer of round {round}: {what}.", round=number, what=what)
    return msg(
        "The clocks of round {round} at tables {tables}: {what}.",
        round=number,
        tables=tables,
        what=what,
    )

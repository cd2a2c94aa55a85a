"""What a restored store needs besides its views, for play to go on."""

from collections import defaultdict
from collections.abc import Callable

from domain.table.state import replay as replay_table
from domain.tournament.state import replay as replay_tournament
from service import lanes
from service.accounts import names
from service.accounts.players import FIELD_PREFIX, NAMES, account_of
from service.notices.notices import BOXES
from service.storage.dump import PAGE, Dump, in_batches
from service.storage.store import Store
from service.stream_names import kind_of

_REBUILT = (lanes.VIEWS, lanes.RATINGS)


def mend_names(store: Store, dump: Dump) -> None:
    """The index was read after the accounts, and people may have come or gone in between."""
    data = store.data
    for part in dump.large_hash(NAMES):
        holders = data.gather([account_of(player) for player in part.fields.values()], "name")
        data.drop(
            NAMES, *(look for look, name in zip(part.fields, holders, strict=True) if not name)
        )
    for account in dump.hashes(dump.hash_names(account_of(""))):
        player, name = account.name.removeprefix(account_of("")), account.fields.get("name")
        # One with no token is a guest, or a sign-up that had not yet won its name.
        if name and any(field.startswith(FIELD_PREFIX) for field in account.fields):
            looks = names.looks(name)
            if player not in data.get(NAMES, *looks):
                data.claim(NAMES, looks, player)


def set_marks(store: Store, dump: Dump, taken_at: int, advance: Callable[[int], None]) -> None:
    """Mark all work that may be due. A job that finds none clears its mark."""
    for batch in store.streams.batches():
        due = defaultdict(list)
        for stream in batch:
            for lane, at in _marks(store, stream).items():
                if lane not in _REBUILT:
                    due[lane, min(at, taken_at)].append(stream)
        for (lane, at), streams in due.items():
            store.marks.mark(lane, streams, at)
        advance(len(batch))
    for boxes in in_batches(dump.hash_names(BOXES), PAGE):
        store.marks.mark(lanes.DELIVERIES, boxes, taken_at)


def _marks(store: Store, stream: str) -> dict[str, int]:
    if kind_of(stream) == "tournament":
        entries = store.streams.read(stream)
        return lanes.tournament_marks(replay_tournament(None, entries), entries)
    if kind_of(stream) != "game":
        return {}
    entries = store.streams.read(stream)
    return lanes.game_marks(replay_table(None, entries), entries)

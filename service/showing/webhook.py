"""A tournament's webhook, which only its admins see."""

from domain.events import Json
from domain.timestamps import to_rfc3339
from service.http.context import localized, player, velodrome
from service.notices.attempt import Failure
from service.tournaments.announcements import Announcer, Miss
from service.tournaments.desk import require_admin


def shown_webhook(tournament: str) -> Json:
    hook = announcer_for_an_admin(tournament).hook()
    return {
        "url": hook and hook.url,
        "secret": hook and hook.secret,
        "delivered_at": hook and to_rfc3339(hook.delivered_at),
        "retry_at": hook and to_rfc3339(hook.retry_at),
        "last_failure": hook and hook.last_failure and _shown_failure(hook.last_failure),
    }


def announcer_for_an_admin(tournament: str) -> Announcer:
    require_admin(velodrome().desk.load(tournament).admins, player().id)
    return Announcer(velodrome(), tournament)


def _shown_failure(miss: Miss) -> Json:
    return {
        "kind": miss.kind,
        "at": to_rfc3339(miss.at),
        "error": miss.error,
        "detail": localized(Failure(miss.error, miss.status).reason),
        "tries": miss.tries,
        "given_up": miss.given_up,
    }

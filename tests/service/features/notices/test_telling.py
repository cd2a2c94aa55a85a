"""The notices that other features ask for."""

import pytest

from service.features.accounts.commands import AccountCommands
from service.features.accounts.queries import PlayerQueries
from service.features.notices.commands import A_DAY, NoticeCommands


@pytest.fixture
def moderator(aiko, hook, save, velodrome):
    velodrome[AccountCommands].appoint_moderator(aiko.id)
    save(aiko, webhook_url=hook.url)
    return aiko


def test_reports_that_come_together_make_one_notice(moderator, hook, velodrome, work):
    for _ in range(3):
        velodrome[NoticeCommands].tell(moderator.id, "report_waiting")
    work()
    [notice] = hook.notices()
    assert (notice["kind"], notice["url"]) == ("report_waiting", "http://localhost/moderation")


def test_a_flood_of_reports_makes_only_so_many_notices_a_day(moderator, hook, velodrome, work):
    for _ in range(A_DAY["report_waiting"] + 1):
        velodrome[NoticeCommands].tell(moderator.id, "report_waiting")
        work()
    assert len(hook.notices()) == A_DAY["report_waiting"]


@pytest.mark.parametrize("change", ["dismissed", "switched off"])
def test_a_report_is_not_told_after(change, moderator, hook, save, velodrome, work):
    velodrome[NoticeCommands].tell(moderator.id, "report_waiting")
    if change == "dismissed":
        velodrome[AccountCommands].dismiss_moderator(moderator.id)
    else:
        save(moderator, kinds={"report_waiting": False})
    work()
    assert hook.notices() == []


def test_only_a_moderator_has_the_switch_for_reports(moderator, ben):
    assert "kinds.report_waiting" in moderator.page("/settings").text
    assert "kinds.report_waiting" not in ben.page("/settings").text


def test_a_renamed_player_is_sent_their_new_name(aiko, hook, save, velodrome, work):
    save(aiko, webhook_url=hook.url)
    velodrome[AccountCommands].rename(
        velodrome[PlayerQueries].find("Aiko").id, "Rider 1", by_moderator=True
    )
    velodrome[NoticeCommands].tell(aiko.id, "renamed")
    work()
    [notice] = hook.notices()
    assert notice["text"] == "A moderator changed your name. You are now called “Rider 1”."

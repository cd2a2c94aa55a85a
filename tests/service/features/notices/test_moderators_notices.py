"""The notices that reporting and moderating send."""

from service.features.accounts.commands import AccountCommands
from tests.support.client import ok


def test_a_report_is_told_to_the_other_moderators(aiko, ben, hook, save, velodrome, work):
    velodrome[AccountCommands].appoint_moderator(aiko.id)
    save(aiko, webhook_url=hook.url)

    for reporter, about in ((aiko, ben), (ben, aiko)):
        ok(reporter.post("/reports", {"player": about.id, "reason": "Rude"}))
        work()

    assert [each["kind"] for each in hook.notices()] == ["report_waiting"]


def test_a_player_is_told_that_a_moderator_has_renamed_them(aiko, ben, hook, save, velodrome, work):
    velodrome[AccountCommands].appoint_moderator(aiko.id)
    save(ben, webhook_url=hook.url)

    ok(aiko.put(f"/moderation/names/{ben.id}", {"reason": "Rude"}))
    work()

    assert [each["kind"] for each in hook.notices()] == ["renamed"]

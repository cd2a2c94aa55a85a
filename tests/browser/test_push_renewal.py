"""A browser renews a push subscription that has ended. Its push service is a stand-in."""

import json

from playwright.sync_api import expect

from tests.service.conftest import hook  # noqa: F401 - a fixture
from tests.service.features.notices.test_push import Phone
from tests.support.remote import eventually
from tests.support.server import serving

# Each subscription gets a new endpoint. A worker has no localStorage, and needs none here.
STAND_IN = """(given) => {
  const kept = globalThis.localStorage ?? {};
  const held = () => kept.endpoint ? {
    endpoint: kept.endpoint,
    toJSON() { return { ...given, endpoint: this.endpoint }; },
    unsubscribe: async () => delete kept.endpoint,
  } : null;
  PushManager.prototype.getSubscription = async () => held();
  PushManager.prototype.subscribe = async () => {
    kept.endpoint ??= `${given.endpoint}/${crypto.randomUUID()}`;
    return held();
  };
  Object.defineProperty(Notification, "permission", { value: "granted" });
  Notification.requestPermission = async () => "granted";
}"""


def test_a_subscription_is_renewed_until_it_is_turned_off(visit, hook, tmp_path):  # noqa: F811
    subscription = Phone(hook).subscription
    with serving(tmp_path, env={"VELODROME_PRIVATE_WEBHOOKS": "on"}) as server:
        aiko = visit(base_url=server.url, service_workers="allow").named("Aiko", "/")
        page, seen = aiko.page, {None}

        def has_a_new_endpoint():
            endpoint = aiko.api("GET", "/me/push")["endpoint"]
            return endpoint not in seen and not seen.add(endpoint)

        page.add_init_script(f"({STAND_IN})({json.dumps(subscription)})")
        page.goto("/settings")
        aiko.press("Turn on notices")
        eventually(has_a_new_endpoint)

        hook.status = 410  # The push service ends it.
        aiko.api("POST", "/me/notices/test")
        eventually(lambda: aiko.api("GET", "/me/push")["lapsed"])
        page.goto("/lobby")
        eventually(has_a_new_endpoint)

        [worker] = aiko.context.service_workers  # The browser ends it, and tells the worker.
        worker.evaluate(STAND_IN, subscription)
        worker.evaluate(
            "dispatchEvent(Object.assign(new Event('pushsubscriptionchange'), {waitUntil() {}}))"
        )
        eventually(has_a_new_endpoint)

        page.evaluate("delete localStorage.endpoint")  # The browser ends it, and tells nobody.
        page.goto("/settings")
        eventually(has_a_new_endpoint)

        aiko.press("Turn off notices")
        expect(page.locator("#push-on")).to_be_visible()
        page.reload()
        expect(page.locator("#push-on")).to_be_visible()
        assert aiko.api("GET", "/me/push")["endpoint"] is None

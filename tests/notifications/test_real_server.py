"""The real server and worker, the real service worker in Chromium, and a real mail server."""

import json
import re
from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.accounts.inbox import Inbox
from tests.accounts.visitors import PASSWORD
from tests.notifications.push_service import HANG, PushService
from tests.support.browser import INSECURE_HOST
from tests.support.process import find_program, free_port, wait_until
from tests.support.server import Server

# A headless browser cannot subscribe, so it is handed a subscription to the service on loopback.
PUSH_MANAGER = """
const { endpoint, ...keys } = %s;
const subscription = {
  endpoint,
  toJSON: () => ({ endpoint, keys }),
  unsubscribe: async () => localStorage.removeItem("subscribed"),
};
PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? subscription : null);
PushManager.prototype.subscribe = async () => (localStorage.subscribed = "yes") && subscription;
"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body, tag }) => ({ title, body, path: tag }))"""
WATCH_SHOWING = """() => {
  const show = self.registration.showNotification.bind(self.registration);
  self.registration.showNotification = (...args) => show(...args).then(() => (self.shown = true));
}"""
CACHED = """async () => {
  const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  const requests = await Promise.all(stores.map((store) => store.keys()));
  return requests.flat().map(({ url }) => new URL(url).pathname.replace(/^.static.\\w+./, ""));
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, port, inbox = tmp_path_factory.mktemp("site"), free_port(), Inbox()
    inbox.server.start()
    with PushService(folder) as service:
        variables = {
            "CLUE_PUBLIC_URL": f"http://{INSECURE_HOST}:{port}",
            "CLUE_PUSH_HOSTS": service.host,
            "EMAIL_URL": f"smtp://127.0.0.1:{inbox.port}",
            "REQUESTS_CA_BUNDLE": service.certificate,
            "no_proxy": "127.0.0.1",
        }
        with Server(folder, PORT=port, **variables) as server:
            yield SimpleNamespace(
                url=server.url,
                public_url=variables["CLUE_PUBLIC_URL"],
                server=server,
                service=service,
                inbox=inbox,
            )
    inbox.server.stop()


def post(page, url, **form):
    """Send a form without opening the page that it leads to, which would count as looking."""
    token = next(each["value"] for each in page.context.cookies(url) if each["name"] == "csrftoken")
    response = page.request.post(url, form=form, headers={"X-CSRFToken": token}, max_redirects=0)
    assert response.status == 302, response.text()
    return response.headers["location"]


def open_lobby(site, page):
    path = post(page, f"{site.url}/host/turn-by-turn/")
    post(page, f"{site.url}{path}add-bot/", level="novice")
    return path


def start_slow_game(site, page):
    path = open_lobby(site, page)
    post(page, f"{site.url}{path}start/")
    return path


def open_home(site, page, subscription=None):
    subscription = subscription or site.service.subscribe()
    page.add_init_script(PUSH_MANAGER % json.dumps(subscription.fields))
    page.goto(site.url)
    wait_until(lambda: page.evaluate("!!navigator.serviceWorker.controller"))
    return page


def subscribed_phone(site, phone, subscription):
    page = open_home(site, phone(permissions=["notifications"]), subscription)
    post(page, f"{site.url}/host/")
    page.goto(f"{site.url}/accounts/")
    page.get_by_role("button", name="Turn on notifications").click()
    expect(page.get_by_text("Notifications are on for this device")).to_be_visible()
    return page


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def deliver_to_worker(site, page, data):
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: registrations.extend(event["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    wait_until(lambda: page.evaluate("true") and registrations)
    where = {"origin": site.url, "registrationId": registrations[0]["registrationId"]}
    (worker,) = page.context.service_workers
    worker.evaluate(WATCH_SHOWING)
    devtools.send("ServiceWorker.deliverPushMessage", {**where, "data": data})
    # Asking while Chromium is still putting it on screen would make it forget the notification.
    wait_until(lambda: worker.evaluate("self.shown"))
    return wait_until(lambda: page.evaluate(SHOWN))


def test_a_push_is_shown_by_the_worker_and_a_tap_opens_the_game(site, phone):
    subscription = site.service.subscribe()
    page = subscribed_phone(site, phone, subscription)
    path = start_slow_game(site, page)
    (message,) = wait_until(lambda: subscription.messages)
    assert deliver_to_worker(site, page, json.dumps(message)) == [
        {"title": "Your turn", "body": message["body"], "path": path}
    ]

    # Only a real tap may open a window, so the test sees which one the worker asks for.
    (worker,) = page.context.service_workers
    tap = """() => new Promise(async (resolve) => {
      self.clients.openWindow = resolve;
      const [notification] = await self.registration.getNotifications();
      self.dispatchEvent(new NotificationEvent("notificationclick", { notification }));
    })"""
    assert worker.evaluate(tap) == path
    wait_until(lambda: not page.evaluate(SHOWN))


def test_a_garbled_push_still_shows_something(site, phone):
    page = open_home(site, phone(permissions=["notifications"]))
    assert [shown["title"] for shown in deliver_to_worker(site, page, "{")] == ["Clue"]


def test_a_push_service_that_hangs_holds_up_no_move_and_no_other_push(site, phone):
    stuck, working = site.service.subscribe(), site.service.subscribe()
    stuck.answers = [HANG]
    pages = [subscribed_phone(site, phone, each) for each in (stuck, working)]
    second_lobby = open_lobby(site, pages[1])
    start_slow_game(site, pages[0])
    wait_until(lambda: stuck.requests)
    post(pages[1], f"{site.url}{second_lobby}start/")
    wait_until(lambda: working.messages)
    assert not stuck.was_hung_up_on


def test_mail_arrives_and_its_links_work(site, phone):
    page = open_home(site, phone())
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    post(page, f"{site.url}/accounts/signup/", username="ann", email="a@example.com", **passwords)
    post(page, site.inbox.next_link("a@example.com").replace(site.public_url, site.url))
    path = start_slow_game(site, page)
    mail = site.inbox.messages.get(timeout=20)
    game, unsubscribe = re.findall(r"http://\S+", mail.get_content())
    assert game == site.public_url + path

    reader = phone(allow_errors=["Cross-Origin-Opener-Policy"])
    assert reader.goto(game).ok
    reader.goto(unsubscribe)
    reader.get_by_role("button", name="Stop the e-mails").click()
    expect(reader.get_by_role("heading", name="E-mails are off")).to_be_visible()
    page.goto(f"{site.url}/accounts/")
    expect(page.locator("[name=notify_by_email]")).not_to_be_checked()


def test_chromium_finds_the_app_installable(site, browser, tmp_path):
    # A profile on disk, as nothing can be installed from a private window.
    program = find_program("chromium", "chromium-browser", "google-chrome", package="chromium")
    with browser.browser_type.launch_persistent_context(tmp_path, executable_path=program) as app:
        page = app.new_page()
        devtools = app.new_cdp_session(page)
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        open_home(site, page)
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        assert devtools.send("Page.getAppManifest")["errors"] == []


def test_nothing_private_is_cached_and_signing_out_leaves_nothing(site, phone):
    page = subscribed_phone(site, phone, site.service.subscribe())
    page.goto(site.url + start_slow_game(site, page))
    shell = ["/offline/", "css/base.css", "icons/icon.svg", "js/app.js"]
    assert sorted(page.evaluate(CACHED)) == shell
    page.goto(f"{site.url}/accounts/logout/")
    page.locator("main").get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    assert page.evaluate("localStorage.length") == 0
    assert set(page.evaluate(CACHED)) <= set(shell)


def test_the_offer_comes_with_the_first_game_and_stays_dismissed(site, phone):
    page = open_home(site, phone(permissions=["notifications"]))
    offer = page.get_by_text("Want to know when it is your turn?")
    expect(offer).to_have_count(0)
    page.add_init_script("navigator.setAppBadge = async (count) => { window.badge = count }")
    start_slow_game(site, page)
    page.reload()
    expect(offer).to_be_visible()
    assert page.evaluate("window.badge") == 1
    assert_accessible(page)
    page.get_by_role("button", name="Dismiss").click()
    expect(offer).to_be_hidden()
    page.reload()
    expect(page.locator("app-setup")).to_have_attribute("data-states", "")
    expect(offer).to_be_hidden()


def test_the_lobby_shows_at_once_that_a_player_can_be_notified(site, phone):
    page = open_home(site, phone(permissions=["notifications"]))
    page.goto(site.url + post(page, f"{site.url}/host/turn-by-turn/"))
    by_push = page.get_by_text("by push")
    expect(by_push).to_have_count(0)
    page.get_by_role("button", name="Turn on notifications").click()
    expect(by_push).to_be_visible()
    page.get_by_role("button", name="Turn off").click()
    expect(by_push).to_have_count(0)


def test_an_iphone_is_shown_the_steps(site, phone):
    page = phone()
    page.add_init_script("navigator.standalone = false")
    open_home(site, page)
    start_slow_game(site, page)
    page.reload()
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    expect(page.get_by_role("button", name="Turn on notifications")).to_have_count(0)


def test_plain_http_is_explained_once(site, phone):
    page = phone(allow_errors=["Cross-Origin-Opener-Policy"])
    page.goto(site.public_url)
    page.locator("form[action='/play-now/'] button").click()
    expect(page).to_have_url(re.compile("/g/"))
    page.goto(site.public_url)
    notice = page.get_by_text("need HTTPS")
    expect(notice).to_be_visible()
    page.get_by_role("button", name="Dismiss").click()
    page.reload()
    expect(page.locator("app-setup")).to_have_attribute("data-states", "")
    expect(notice).to_be_hidden()


def test_an_upgrade_shows_the_offline_page_meanwhile_and_strands_no_open_game(site, phone):
    playing = open_home(site, phone(allow_errors=["net::ERR_", "WebSocket", "htmx"]))
    path = start_slow_game(site, playing)
    playing.goto(site.url + path)
    playing.evaluate("window.neverReloaded = true")
    old_caches = playing.evaluate("caches.keys()")
    page = playing.context.new_page()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    site.server.kill()
    try:
        page.goto(site.url)
        expect(page.get_by_role("heading", name="Clue cannot be reached")).to_be_visible()
        assert page.evaluate("document.styleSheets[0].cssRules.length") > 0
        assert_accessible(page)
    finally:
        # Like a new release, this gives every static file a new address.
        site.server.variables["CLUE_DEBUG"] = 1
        site.server.start()
    expect(page.get_by_role("link", name="Account")).to_be_visible(timeout=15_000)

    page.evaluate("navigator.serviceWorker.ready.then((worker) => worker.update()).then(() => {})")
    devtools = page.context.new_cdp_session(page)
    devtools.send("ServiceWorker.enable")

    def has_taken_over():
        page.wait_for_timeout(1000)
        # Now and then Chromium keeps the new worker waiting until the old one has stopped.
        if page.evaluate("navigator.serviceWorker.ready.then(({ waiting }) => Boolean(waiting))"):
            devtools.send("ServiceWorker.stopAllWorkers")
        return old_caches[0] not in page.evaluate("caches.keys()")

    wait_until(has_taken_over)
    assert "/offline/" in page.evaluate(CACHED)
    playing.get_by_role("button", name="Roll").click()
    expect(playing.get_by_role("button", name="Roll")).to_have_count(0)
    assert playing.evaluate("window.neverReloaded")

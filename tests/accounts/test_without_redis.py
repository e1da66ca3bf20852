"""Accounts in production, while Redis is down."""

from tests.accounts.visitors import PASSWORD
from tests.clue.games import play_now
from tests.support.cluster import Cluster
from tests.support.player import Player, forms_in

ADDRESS = "ann@example.com"
COUNTS = "from accounts.models import CacheEntry as C; print(*C.objects.values_list('pk'))"
TOMORROW = """
import time, time_machine
from accounts.tasks import housekeep
with time_machine.travel(time.time() + 24 * 60 * 60):
    housekeep()
"""


def fill_in(player, path, **values):
    (form,) = forms_in(player.open(path).html, "main")
    return player.post(form, form.fields | values)


def test_signing_up_and_in_its_limits_and_its_mail_need_no_redis(postgres, redis, tmp_path, inbox):
    with Cluster(postgres, redis, tmp_path, EMAIL_URL=f"smtp://127.0.0.1:{inbox.port}") as cluster:
        guest = play_now(cluster)
        code = guest.code
        redis.kill()

        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        fill_in(guest, "/accounts/signup/", username="ann", email=ADDRESS, **passwords)
        laptop = fill_in(Player(cluster.url), "/accounts/login/", login="ann", password=PASSWORD)
        assert f"/g/{code}/" in laptop.html

        # The web processes share one count.
        pages = [
            fill_in(Player(url), "/accounts/login/", login="ann", password="wrong").html
            for url in cluster.urls * 3
        ]
        assert ["Too many wrong passwords" in page for page in pages] == [False] * 5 + [True]
        counts = cluster.python(COUNTS)
        assert (bool(counts), "127.0.0.1" in counts) == (True, False)
        assert cluster.python(TOMORROW + COUNTS) == ""

        assert inbox.messages.empty()
        redis.start()
        assert inbox.messages.get(timeout=90)["To"] == ADDRESS

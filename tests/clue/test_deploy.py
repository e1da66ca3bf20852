"""deploy/Caddyfile in a real Caddy, in front of `clue web`."""

import os
import ssl
from contextlib import suppress

import requests

from tests.clue.probe import PROBE
from tests.clue.sockets import open_socket
from tests.support.cluster import Cluster
from tests.support.process import Process, find_program, free_port, wait_until
from tests.support.server import CHECKOUT

# Keeps Caddy to loopback and to its own folder, with a certificate from its own authority.
LOCAL_OPTIONS = """{
    admin off
    auto_https disable_redirects
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
"""


class Caddy(Process):
    def __init__(self, folder, port, web):
        self.url = f"https://localhost:{port}"
        self.authority = folder / "caddy/pki/authorities/local/root.crt"
        config = (CHECKOUT / "deploy/Caddyfile").read_text().replace("{", LOCAL_OPTIONS, 1)
        config = config.replace("name web", "name 127.0.0.1").replace("8000", str(web.port))
        (folder / "Caddyfile").write_text(config)
        folders = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(folder))
        super().__init__(
            [find_program("caddy", package="caddy"), "run"],
            folder / "caddy.log",
            cwd=folder,
            env=os.environ | folders | {"CLUE_DOMAIN": f"localhost:{port}"},
        )

    def get(self, path, **options):
        return requests.get(self.url + path, verify=self.authority, **options)

    def is_ready(self):
        with suppress(OSError):
            return self.get("/probe/echo").ok


def test_pages_and_sockets_work_over_https_and_the_proxy_logs_no_token(postgres, redis, tmp_path):
    port = free_port()
    public = {"CLUE_PUBLIC_URL": f"https://localhost:{port}", "CLUE_TRUSTED_PROXIES": "127.0.0.1"}
    cluster = Cluster(postgres, redis, webs=1, workers=0, **public, **PROBE)
    cluster.manage("migrate")
    with cluster.webs[0] as web, Caddy(tmp_path, port, web) as caddy:
        page = caddy.get("/probe/echo", headers={"X-Forwarded-For": "192.0.2.1"})
        assert page.json() == {"client": "127.0.0.1", "secure": True, "size": 0}
        assert "Secure" in page.headers["Set-Cookie"]
        assert page.headers["Cross-Origin-Opener-Policy"] == "same-origin"
        assert "max-age" in page.headers["Strict-Transport-Security"]
        assert f"wss://localhost:{port}" in page.headers["Content-Security-Policy"]

        plain = requests.get(f"{web.url}/probe/echo", allow_redirects=False)
        assert plain.headers["Location"].startswith("https://")

        with open_socket(caddy, ssl=ssl.create_default_context(cafile=caddy.authority)) as client:
            client.send("hello")
            assert client.recv(10) == "hello"

        web.kill()
        assert caddy.get("/sesame", cookies={"sessionid": "sesame"}).status_code == 502
        wait_until(lambda: '"status": 502' in caddy.log)
        assert "sesame" not in caddy.log

"""A push service on loopback, over real TLS, together with the browsers that it serves."""

import json
import os
import ssl
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address

import http_ece
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

HANG = "hang"


def encode(data):
    return urlsafe_b64encode(data).rstrip(b"=").decode()


def decode(text):
    return urlsafe_b64decode(text + "==")


class Subscription:
    """One browser. `answers` holds what the service says before it goes back to accepting."""

    def __init__(self, endpoint):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self.key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        self.fields = {"endpoint": endpoint, "p256dh": encode(point), "auth": encode(self.auth)}
        self.answers = []
        self.requests = []  # The headers of each.
        self.messages = []
        self.was_hung_up_on = False

    @property
    def titles(self):
        return [message["title"] for message in self.messages]


class PushService(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.certificate = _write_certificate(folder / "push-service.pem")
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.certificate)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.subscriptions = {}
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def subscribe(self):
        path = f"/send/{len(self.subscriptions)}"
        self.subscriptions[path] = Subscription(f"https://{self.host}{path}")
        return self.subscriptions[path]

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        browser = self.server.subscriptions[self.path]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        browser.requests.append(self.headers)
        answer = browser.answers.pop(0) if browser.answers else 201
        if answer == HANG:
            self.rfile.read()  # Until the sender gives up.
            browser.was_hung_up_on = True
            return
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        if status == 201:
            text = http_ece.decrypt(body, private_key=browser.key, auth_secret=browser.auth)
            browser.messages.append(json.loads(text))
        self.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass


def _write_certificate(path):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=Push service")
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    valid = datetime(2020, 1, 1, tzinfo=UTC), datetime(2120, 1, 1, tzinfo=UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *valid)
    certificate = builder.add_extension(loopback, critical=False).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path.write_bytes(certificate.public_bytes(pem) + private)
    return path

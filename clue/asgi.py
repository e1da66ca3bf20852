import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "clue.settings")
django.setup(set_prefix=False)

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.urls import re_path

from clue.assets import with_static_files
from clue.guards import behind_trusted_proxies, refuse_socket, same_origin_only
from clue.handler import ThreadPoolHandler
from games.routing import websocket_urlpatterns

# While debugging, static files are read from the checkout, so that an edit shows at once.
with_files: Any = ASGIStaticFilesHandler if settings.DEBUG else with_static_files
pages = with_files(ThreadPoolHandler())
routes = URLRouter([*websocket_urlpatterns, re_path("", refuse_socket)])  # type: ignore[arg-type, list-item]
sockets = same_origin_only(AuthMiddlewareStack(routes))  # type: ignore[arg-type]

application = behind_trusted_proxies(ProtocolTypeRouter({"http": pages, "websocket": sockets}))

"""What makes the site an app: the manifest, the service worker and its offline page."""

import json
from hashlib import sha256

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

THEME_COLOUR = "#12302a"
ICONS = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable-512", 512, "maskable"))
# What the offline page needs. Every page has loaded these already, so they cost no download.
SHELL = ("css/base.css", "js/app.js", "icons/icon.svg")


@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icons/{name}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in ICONS
    ]
    app = {
        "id": "/",
        "name": "Clue",
        "short_name": "Clue",
        "description": "Solve the murder together: at one table, or turn by turn.",
        "lang": "en",
        "categories": ["games"],
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "theme_color": THEME_COLOUR,
        "background_color": THEME_COLOUR,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, which gives it the whole site. Any new release changes its bytes."""
    site = {
        "cache": sha256(_offline_page().encode()).hexdigest()[:12],
        "offline": reverse("offline"),
        "shell": [static(name) for name in SHELL],
        "device": reverse("push-device"),
        "icon": static("icons/icon-192.png"),
        "badge": static("icons/badge-96.png"),
    }
    script = f'const SITE = {json.dumps(site)};\nimportScripts("{static("js/app-worker.js")}");\n'
    return HttpResponse(script, content_type="text/javascript")


@require_safe
@cache_control(no_cache=True)
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


def _offline_page() -> str:
    # Without the request, so that the copy kept on the device says nothing of who was here.
    return render_to_string("pwa/offline.html")

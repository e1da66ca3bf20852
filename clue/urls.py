from django.urls import include, path

from clue.health import healthz
from games.admin import site

handler429 = "accounts.limits.too_many_requests"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("accounts/", include("accounts.urls")),
    path("", include("games.notifications.urls")),
    path("", include("games.review.urls")),
    path("", include("games.stats.urls")),
    path("", include("games.urls")),
    path("admin/", site.urls),
]

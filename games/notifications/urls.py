from django.urls import path

from games.notifications import pwa, views

urlpatterns = [
    path("app.webmanifest", pwa.manifest, name="manifest"),
    path("service-worker.js", pwa.service_worker, name="service-worker"),
    path("offline/", pwa.offline, name="offline"),
    path("notifications/device/", views.device, name="push-device"),
    path("unsubscribe/<token>/", views.unsubscribe, name="unsubscribe"),
]

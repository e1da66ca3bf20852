from django.urls import path

from clue.urls import handler429, urlpatterns  # noqa: F401

from . import views

urlpatterns = [path("floor/<int:board>/roll/", views.move), *urlpatterns]

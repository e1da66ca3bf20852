from django.urls import path

import games.converters  # noqa: F401  (registers <code:...>)
from games.review import views

urlpatterns = [
    path("g/<code:code>/review/", views.review, name="review"),
    path("g/<code:code>/review/turn/", views.turn, name="review-turn"),
]

from django.urls import path

from games.stats import views

urlpatterns = [
    path("profile/", views.own_profile, name="profile"),
    path("players/<int:pk>/", views.player_profile, name="player"),
    path("leaderboard/", views.leaderboard, name="leaderboard"),
]

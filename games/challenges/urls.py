from django.urls import path, re_path

from games.challenges import views

urlpatterns = [
    path("games/<uuid:game_id>/share/", views.from_game, name="challenge-from-game"),
    path("challenges/new/", views.new, name="new-challenge"),
    path("c/<token>/", views.challenge, name="challenge"),
    path("c/<token>/news/", views.live, name="challenge-news"),
    re_path(r"^c(?:/(?P<token>.*))?$", views.challenge, name="damaged-challenge"),
]

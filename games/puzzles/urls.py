from django.urls import path

from games.puzzles import offline, views

urlpatterns = [
    path("puzzles/", views.page, name="puzzles"),
    path("puzzles/new/", views.new, name="new-puzzle"),
    path("puzzles/keep/", offline.keep, name="keep-puzzles"),
    path("puzzles/<token>/", views.link, name="puzzle"),
    path("games/<uuid:game_id>/offline/", offline.settle, name="offline-play"),
]

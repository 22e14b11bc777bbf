from django.urls import path

from games.puzzles import offline, views

urlpatterns = [
    path("puzzles/", views.page, name="puzzles"),
    path("puzzles/new/", views.new, name="new-puzzle"),
    path("puzzles/rated/", views.rated, name="rated-puzzle"),
    path("puzzles/run/", views.play_run, name="play-run"),
    path("puzzles/run/<token>/", views.run_link, name="run"),
    path("puzzles/keep/", offline.keep, name="keep-puzzles"),
    path("puzzles/<token>/", views.link, name="puzzle"),
    path("games/<uuid:game_id>/skip/", views.skip, name="skip-puzzle"),
    path("games/<uuid:game_id>/offline/", offline.settle, name="offline-play"),
]

from django.urls import path

from games.play import views

urlpatterns = [
    path("games/new/", views.new_game, name="new-game"),
    path("games/<uuid:game_id>/", views.game, name="game"),
    path("games/<uuid:game_id>/notes/", views.notes, name="notes"),
    path("games/<uuid:game_id>/start-anew/", views.start_anew, name="start-anew"),
    path("games/<uuid:game_id>/give-up/", views.give_up, name="give-up"),
    path("games/<uuid:game_id>/assistants/", views.assistants, name="assistants"),
    path("games/<uuid:game_id>/fit/", views.fit, name="fit"),
    path("games/<uuid:game_id>/report/", views.report, name="report"),
]

from django.urls import path

from games.coach.views.hint import hint
from games.coach.views.review import review
from games.coach.views.solver import solver

urlpatterns = [
    path("games/<uuid:game_id>/hint/", hint, name="hint"),
    path("games/<uuid:game_id>/review/", review, name="review"),
    path("solver/", solver, name="solver"),
]

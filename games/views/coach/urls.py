from django.urls import path

from games.views.coach.hint import hint
from games.views.coach.review import review
from games.views.coach.solver import solver

urlpatterns = [
    path("games/<uuid:game_id>/hint/", hint, name="hint"),
    path("games/<uuid:game_id>/review/", review, name="review"),
    path("solver/", solver, name="solver"),
]

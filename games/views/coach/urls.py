from django.urls import path

from games.views.stats import page

urlpatterns = [
    path("games/<uuid:game_id>/review/", page, name="review"),
    path("solver/", page, name="solver"),
]

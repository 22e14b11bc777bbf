from django.urls import path

from games.views import stats
from games.views.learning import lessons, practice

urlpatterns = [
    path("learn/", lessons.index, name="learn"),
    path("learn/<slug:topic>/", lessons.lesson, name="lesson"),
    path("games/<uuid:game_id>/practice/", practice.begin, name="practice"),
    path("stats/progress/", stats.catch_up, name="progress"),
]

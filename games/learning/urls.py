from django.urls import path

from games.learning import views

urlpatterns = [
    path("learn/", views.index, name="learn"),
    path("learn/<slug:topic>/", views.lesson, name="lesson"),
    path("games/<uuid:game_id>/practice/", views.begin_practice, name="practice"),
]

from django.urls import path

from games.groups.vocabulary import views

urlpatterns = [
    path("games/<uuid:game_id>/reveal/", views.reveal, name="reveal-letter"),
    path("g/<token>/rounds/<int:number>/mine/", views.words, name="own-list"),
]

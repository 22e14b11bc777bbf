from django.urls import path

from games.groups.room import board_news, door_views, lobby, wall_views

urlpatterns = [
    path("g/<token>/wall/", wall_views.page, name="group-wall"),
    path("g/<token>/wall/news/", wall_views.live, name="group-wall-news"),
    path("g/<token>/lobby/", lobby.page, name="group-lobby"),
    path("g/<token>/lobby/news/", lobby.live, name="group-lobby-news"),
    path("g/<token>/board/news/", board_news.live, name="group-board-news"),
    path("g/<token>/back/", door_views.ask, name="ask-for-place"),
    path("g/<token>/door/news/", door_views.live, name="group-door-news"),
    path("g/<token>/door/cancel/", door_views.withdraw, name="group-door-cancel"),
]

from django.urls import path, re_path

from games.groups.lists import views as lists
from games.groups.views import group, host, join, new, places

urlpatterns = [
    path("join/", join.by_code, name="join"),
    path("groups/new/", new.new, name="new-group"),
    path("groups/words/", new.preview, name="group-preview"),
    path("groups/lists/", lists.every, name="saved-lists"),
    path("groups/lists/<int:list_id>/", lists.one, name="saved-list"),
    path("groups/<int:group_id>/", group.by_id, name="my-group"),
    path("games/<uuid:game_id>/group/", group.of_game, name="group-of-game"),
    path("c/<token>/together/", new.together, name="together"),
    path("g/<token>/", group.page, name="group"),
    path("g/<token>/news/", group.news, name="group-news"),
    path("g/<token>/play/", group.play_next, name="group-play"),
    path("g/<token>/code/", group.code, name="group-code"),
    path("g/<token>/code.svg", group.code_image, name="group-code-image"),
    path("g/<token>/rounds/new/", new.new_round, name="new-round"),
    path("g/<token>/rounds/<int:number>/<int:position>/", group.word, name="group-word"),
    path("g/<token>/leave/", places.leave, name="leave-group"),
    path("g/<token>/forget/", places.leave_computer, name="leave-computer"),
    path("g/<token>/restore/", places.restore, name="restore-place"),
    path("g/<token>/host/", host.page, name="group-host"),
    path("g/<token>/host/news/", host.news, name="group-host-news"),
    path("g/<token>/members/<int:member_id>/", host.member, name="group-member"),
    path("g/<token>/results.xlsx", host.results, {"ending": "xlsx"}, name="group-workbook"),
    path("g/<token>/results.csv", host.results, {"ending": "csv"}, name="group-csv"),
    re_path(r"^g(?:/(?P<token>.*))?$", group.damaged, name="damaged-group"),
]

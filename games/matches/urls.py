from django.urls import path, re_path

from games.matches import views

urlpatterns = [
    path("matches/new/", views.new, name="new-match"),
    path("matches/<int:match_id>/news/", views.live, name="match-news"),
    path("matches/<int:match_id>/start/", views.start, name="match-start"),
    path("matches/<int:match_id>/rematch/", views.rematch, name="rematch"),
    path("matches/<int:match_id>/computer/", views.computer, name="match-computer"),
    path("matches/<int:match_id>/claim/", views.claim, name="match-claim"),
    path("matches/<int:match_id>/keep/", views.keep, name="match-keep"),
    path("matches/<int:match_id>/leave/", views.leave, name="leave-match"),
    path("matches/<int:match_id>/<int:number>/<int:member_id>/", views.review, name="match-review"),
    path("m/<token>/", views.page, name="match"),
    re_path(r"^m(?:/(?P<token>.*))?$", views.page, name="damaged-match"),
]

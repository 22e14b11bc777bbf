from django.urls import include, path, re_path

from games.views import challenges, game, pages, reports, start, stats, web_app

urlpatterns = [
    path("", start.home, name="start"),
    path("games/new/", start.new_game, name="new-game"),
    path("games/<uuid:game_id>/", game.game, name="game"),
    path("games/<uuid:game_id>/notes/", game.notes, name="notes"),
    path("games/<uuid:game_id>/start-anew/", start.start_anew, name="start-anew"),
    path("games/<uuid:game_id>/give-up/", game.give_up, name="give-up"),
    path("games/<uuid:game_id>/assistants/", game.assistants, name="assistants"),
    path("games/<uuid:game_id>/fit/", game.fit, name="fit"),
    path("games/<uuid:game_id>/report/", reports.report, name="report"),
    path("games/<uuid:game_id>/share/", challenges.from_game, name="challenge-from-game"),
    path("", include("games.views.groups.urls")),
    path("challenges/new/", challenges.new, name="new-challenge"),
    path("c/<token>/", challenges.challenge, name="challenge"),
    re_path(r"^c(?:/(?P<token>.*))?$", challenges.challenge, name="damaged-challenge"),
    path("", include("games.views.coach.urls")),
    path("", include("games.views.learning.urls")),
    path("stats/", stats.page, name="stats"),
    path("rules/", pages.rules, name="rules"),
    path("credits/", pages.credits, name="credits"),
    path("settings/", pages.choose_settings, name="settings"),
    path("manifest.webmanifest", web_app.manifest, name="manifest"),
    path("service-worker.js", web_app.service_worker, name="service-worker"),
]

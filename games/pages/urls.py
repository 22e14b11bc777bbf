from django.urls import path

from games.pages import start_screen, views, web_app

urlpatterns = [
    path("", start_screen.home, name="start"),
    path("rules/", views.rules, name="rules"),
    path("credits/", views.credits, name="credits"),
    path("settings/", views.choose_settings, name="settings"),
    path("manifest.webmanifest", web_app.manifest, name="manifest"),
    path("service-worker.js", web_app.service_worker, name="service-worker"),
]

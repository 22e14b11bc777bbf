from django.urls import path

from games.stats import views

urlpatterns = [
    path("stats/", views.page, name="stats"),
    path("stats/progress/", views.catch_up, name="progress"),
]

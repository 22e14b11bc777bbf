from django.urls import include, path

# Groups come before challenges, whose last route takes any damaged link under /c/.
FEATURES = [
    "pages",
    "play",
    "matches",
    "groups",
    "challenges",
    "coach",
    "learning",
    "puzzles",
    "stats",
]

urlpatterns = [path("", include(f"games.{feature}.urls")) for feature in FEATURES]

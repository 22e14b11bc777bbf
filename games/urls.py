from django.urls import include, path

# The last routes of groups and of challenges take any damaged link under /g/ and /c/.
FEATURES = [
    "pages",
    "play",
    "matches",
    "groups.room",
    "groups.vocabulary",
    "groups",
    "challenges",
    "coach",
    "learning",
    "puzzles",
    "stats",
]

urlpatterns = [path("", include(f"games.{feature}.urls")) for feature in FEATURES]

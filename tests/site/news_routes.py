"""The site's routes, and news that says who is present."""

from django.urls import path

from games import news
from wordcode_site import urls

news.MOST_OF_AN_ADDRESS = 40


def room(request, who):
    def draw(shared):
        here = shared.get("here", lambda: sorted(news.present("room")))
        return news.parts({"here": f"<p>{here}</p>"})

    return news.stream(request, "room", draw, present_as=who)


urlpatterns = [path("room/<int:who>/", room), *urls.urlpatterns]

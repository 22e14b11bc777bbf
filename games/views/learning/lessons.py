from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from games import players
from games.coach import course
from games.display.learning import lessons_done
from games.engine.topics import Topic
from games.views.learning import steps


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    players.keep_alive(request)
    done = lessons_done(players.find(request))
    context = {"lessons": course.entries(done), "upcoming": course.upcoming(done), "done": done}
    return render(request, "learn/index.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def lesson(request: HttpRequest, topic: str) -> HttpResponse:
    if topic not in list(Topic):
        raise Http404
    return steps.respond(request, course.entry(Topic(topic)))

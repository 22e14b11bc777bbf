"""Lessons and practice. A lesson's step is a plain form."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import limits
from games.dictionaries import editions
from games.dictionaries.editions import Lexicon
from games.engine.deduction import Cell
from games.engine.lessons import Choosing, Lesson
from games.engine.lessons.steps import PLAIN, Notes
from games.engine.rules import COLOUR_NAMES, GREY, WORD_CODE, WORD_LENGTH
from games.engine.topics import Topic
from games.forms import cleaned
from games.learning import course, exercises
from games.learning.done import finish_lesson, lessons_done
from games.learning.exercises import Exercise
from games.learning.practice import practise
from games.learning.tutor import Tutor
from games.models import Dictionary
from games.play import players
from games.play.forms import dark_row, notes
from games.refusals import Conflict, Refusal

_COLOURS = {name: colour for colour, name in COLOUR_NAMES.items()}


class StepForm(forms.Form):
    step = forms.IntegerField(min_value=1, required=False)


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    players.keep_alive(request)
    done = lessons_done(players.find(request))
    lessons, further, upcoming = course.entries(done), course.further(done), course.upcoming(done)
    context = {
        "lessons": lessons,
        "upcoming": upcoming,
        "done": any(each.is_done for each in lessons),
        "further": further,
        "shows_further": not upcoming or any(each.is_done for each in further),
    }
    return render(request, "learn/index.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def lesson(request: HttpRequest, topic: str) -> HttpResponse:
    if topic not in list(Topic):
        raise Http404
    return _step(request, course.entry(Topic(topic)))


class PracticeForm(forms.Form):
    rows = forms.IntegerField(min_value=0, max_value=WORD_CODE.max_guesses, required=False)


@require_POST
def begin_practice(request: HttpRequest, game_id: UUID) -> HttpResponse:
    player_id = players.require(request)
    rows = cleaned(PracticeForm(request.POST))["rows"]
    limits.NEW_GAMES.spend(player_id)
    return redirect(practise(player_id=player_id, game_id=game_id, rows=rows))


def _step(request: HttpRequest, entry: course.ListedLesson) -> HttpResponse:
    """Nothing is stored until the last step is right."""
    number = cleaned(StepForm(request.GET))["step"] or 1
    own, active = players.dictionaries(request)
    context: dict[str, Any] = {"entry": entry, "dictionary": own}
    found = _find(entry.topic, own, active)
    if found is None:
        return render(request, "learn/unavailable.html", context)
    lexicon, taught = found
    if number > len(taught.steps):
        raise Http404
    tutor = Tutor(taught, number, lexicon.alphabet)
    if request.method != "POST":
        exercise = exercises.begun(tutor)
    elif request.POST.get("edition") == lexicon.digest:
        exercise = _answered(tutor, request.POST)
    else:  # The language was changed in another tab, or the dictionary was edited.
        raise Conflict(_("This lesson’s words have changed. Reload the page."))
    if exercise.is_right and number == len(taught.steps):
        player_id = players.find_or_create(request)
        finish_lesson(player_id=player_id, topic=entry.topic)
        upcoming = course.upcoming(lessons_done(player_id), after=entry)
        context |= {"is_finished": True, "upcoming": upcoming}
    context |= {"lexicon": lexicon, "exercise": exercise, "number": number, "steps": taught.steps}
    is_wrong = exercise.verdict and not exercise.is_right
    return render(request, "learn/lesson.html", context, status=422 if is_wrong else 200)


def _find(topic: Topic, own: Dictionary, active: list[Dictionary]) -> tuple[Lexicon, Lesson] | None:
    """In the player's dictionary, or else in the site's usual one."""
    for dictionary in (own, editions.choose([], active)):
        lexicon = editions.latest(dictionary)
        if found := exercises.lesson(topic, lexicon.digest):
            return lexicon, found
    return None


def _answered(tutor: Tutor, data: QueryDict) -> Exercise:
    step = tutor.step
    if isinstance(step, Choosing):
        if data.get("word") not in step.options:
            raise Refusal(_("Choose one of the words shown."))
        return exercises.chosen(tutor, step, data.get("word", ""))
    if "check" in data:
        return exercises.marked(tutor, step, _notes(data))
    return exercises.begun(tutor, _notes(data))  # A tap on a tile, without a script.


def _notes(data: QueryDict) -> Notes:
    made = {Cell(*cell): _COLOURS.get(name, PLAIN) for cell, name in notes(data).items()}
    if row := dark_row(data):
        made |= {Cell(row, position): GREY for position in range(WORD_LENGTH)}
    return made

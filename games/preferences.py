"""What a player has chosen: kept in cookies for a guest, and on the account for a user."""

import re
from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import get_user_model
from django.contrib.auth.base_user import AbstractBaseUser
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation.trans_real import parse_accept_lang_header


class Theme(models.TextChoices):
    SYSTEM = "system", _("Automatic")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


class Palette(models.TextChoices):
    STANDARD = "standard", _("Green and yellow")
    COLOUR_BLIND = "colour-blind", _("Colour-blind")


_VALID = {
    "language": re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})?"),
    "theme": re.compile("|".join(Theme.values)),
    "palette": re.compile("|".join(Palette.values)),
    "level": re.compile("easy|standard|hard"),
    "assistants": re.compile(r"[a-z.-]{1,60}"),
}
COOKIES = {name: name for name in _VALID} | {"language": "django_language"}
_USUAL = {"level": "standard", "assistants": "none"}
# Browsers ask for Norwegian as no, as Nynorsk or as Bokmål, and only Bokmål ships.
_NEAREST = {"no": "nb", "nn": "nb"}
# The colour-blind palette's sentences are a variant of each language (scripts/colour_names.py),
# so they reach all that the active language does: the pool's processes, the news and caches.
_BLUE_AND_ORANGE = "-x-blue"


class Preferences(NamedTuple):
    """Each is blank until it is chosen."""

    language: str = ""
    theme: str = ""
    palette: str = ""
    level: str = ""
    """Of the last game that was started."""
    assistants: str = ""
    """The free ones that were last switched on, joined by dots, or "none"."""


def from_cookies(request: HttpRequest) -> Preferences:
    sent = {name: request.COOKIES.get(cookie, "") for name, cookie in COOKIES.items()}
    return Preferences(**{name: v for name, v in sent.items() if _VALID[name].fullmatch(v)})


def of(request: HttpRequest) -> Preferences:
    """Never queries, so that an error page can use it."""
    return getattr(request, "preferences", None) or from_cookies(request)


def save(request: HttpRequest, response: HttpResponse, changes: dict[str, str]) -> None:
    if request.user.is_authenticated:
        _store(request.user, changes)
        return
    for name, value in changes.items():
        response.set_cookie(
            COOKIES[name],
            value,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def remember(request: HttpRequest, response: HttpResponse, **used: str) -> None:
    """Save what a player has just used, if it is not what they had."""
    had = of(request)._asdict()
    if changes := {name: v for name, v in used.items() if v != (had[name] or _USUAL[name])}:
        save(request, response, changes)


def adopt(request: HttpRequest, user: AbstractBaseUser) -> None:
    """At sign-in, the guest's choices fill in those that the account has not made."""
    chosen = from_cookies(request)._asdict()
    blanks = {name: value for name, value in chosen.items() if value and not getattr(user, name)}
    _store(user, blanks)


def _store(user: AbstractBaseUser, changes: dict[str, str]) -> None:
    get_user_model().objects.filter(pk=user.pk).update(**changes)


def wanted_languages(request: HttpRequest, chosen: Preferences) -> list[str]:
    """The player's choice, then the browser's languages, best first: pt-br, pt, en."""
    header = request.META.get("HTTP_ACCEPT_LANGUAGE", "")
    codes = [chosen.language, *(code for code, q in parse_accept_lang_header(header) if q)]
    return [form for code in codes if code for form in _with_fallbacks(code)]


def _with_fallbacks(code: str) -> list[str]:
    general = code.partition("-")[0]
    return [code, general, _NEAREST.get(general, general)]


def interface_language(request: HttpRequest, chosen: Preferences) -> str:
    """A chosen language that has a dictionary but no translation is played in English."""
    translated = dict(settings.LANGUAGES)
    own = chosen.language
    wanted = _with_fallbacks(own) if own else wanted_languages(request, chosen)
    return next((code for code in wanted if code in translated), settings.LANGUAGE_CODE)


def language() -> str:
    """The active language's code, whatever the palette."""
    return translation.get_language().removesuffix(_BLUE_AND_ORANGE)


def middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def apply(request: HttpRequest) -> HttpResponse:
        chosen = from_cookies(request)
        user = request.user
        if user.is_authenticated:
            chosen = Preferences(*(getattr(user, k) or v for k, v in chosen._asdict().items()))
        request.preferences = chosen  # type: ignore[attr-defined]
        code = interface_language(request, chosen)
        is_blue = chosen.palette == Palette.COLOUR_BLIND
        translation.activate(code + _BLUE_AND_ORANGE if is_blue else code)
        response = get_response(request)
        response.headers.setdefault("Content-Language", code)
        return response

    return apply

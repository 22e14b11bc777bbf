"""The pages that allauth does not have, and its forms that send mail."""

from collections import Counter
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from allauth.account.decorators import reauthentication_required
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts import export, mail, removal
from accounts.models import User
from games import downloads, limits, pool, preferences
from games.play import players

EXPORTS = limits.Limit("exports", 20, 600)


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    players.keep_alive(request)
    if not isinstance(request.user, User):
        return render(request, "account/guest.html")
    keys = Authenticator.objects.filter(user=request.user).values_list("type", flat=True)
    return render(request, "account/overview.html", {"keys": dict(Counter(keys))})


@require_safe
def download(request: HttpRequest) -> HttpResponseBase:
    player_id = players.find(request)
    if player_id is not None:
        EXPORTS.spend(player_id)
    chosen = preferences.of(request)
    return downloads.response(
        request,
        partial(export.as_json, user_id=request.user.pk, player_id=player_id, chosen=chosen),
        owner=player_id or limits.address(request),
        filename="word-code.json",
        content_type="application/json",
    )


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@reauthentication_required  # type: ignore[untyped-decorator]
def delete(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    if request.method == "POST" and request.POST.get("confirm"):
        deleting = partial(removal.delete_account, user=request.user)
        pool.run(deleting, owner=request.user.email, lane=pool.LONG)
        auth.logout(request)
        messages.success(request, _("Your account and everything in it have been deleted."))
        return redirect("start")
    games = export.without_unopened(players.games(request)).count()
    context = {"games": games, "unconfirmed": request.method == "POST"}
    return render(request, "account/delete.html", context)


@require_safe
@login_required
def sign_in_again(request: HttpRequest) -> HttpResponse:
    """Reauthentication for an account that has no password."""
    return render(request, "account/sign_in_again.html", {"next": request.GET.get("next", "")})


class SendsMail:
    """If the mail cannot be sent, the form comes back as it was filled in, and says so."""

    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)  # type: ignore[misc]
        except mail.NotSent as refusal:
            form.add_error(None, str(refusal))
            return self.form_invalid(form)  # type: ignore[attr-defined]


def sending_mail(view: type) -> Any:
    return type(view.__name__, (SendsMail, view), {}).as_view()  # type: ignore[attr-defined]


def if_mail_is_offered(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if settings.OFFERS_MAIL:
            return view(request)
        return render(request, "account/no_mail.html", status=404)

    return guarded

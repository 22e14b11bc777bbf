"""The pages of a player's saved lists."""

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from games.forms import visible_name
from games.groups import limits
from games.groups.lists import saved
from games.models.groups import Member
from games.models.lists import LONGEST_NAME
from games.play import players


class RenameForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("A name to know it by"), max_length=LONGEST_NAME)

    def clean_name(self) -> str:
        return visible_name(self.cleaned_data["name"])


@require_safe
def every(request: HttpRequest) -> HttpResponse:
    context = {"lists": saved.of(players.find(request)).defer("entries"), "most": limits.MOST_LISTS}
    return render(request, "groups/lists/every.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def one(request: HttpRequest, list_id: int) -> HttpResponse:
    found = get_object_or_404(saved.of(players.find(request)), pk=list_id)
    is_post = request.method == "POST"
    form = RenameForm(request.POST if is_post else None, initial={"name": found.name})
    if is_post:
        limits.CHANGES.spend(found.player_id)
    if request.POST.get("do") == "delete":
        saved.delete(player_id=found.player_id, list_id=list_id)
        return redirect("saved-lists")
    if form.is_valid():
        saved.rename(player_id=found.player_id, list_id=list_id, name=form.cleaned_data["name"])
        messages.success(request, _("Saved."))
        return redirect(found)
    places = Member.objects.present().of_groups().filter(player_id=found.player_id)
    places = places.filter(Q(is_host=True) | Q(group__anyone_starts=True)).order_by("-joined_at")
    groups = [place.group for place in places.select_related("group")]
    context = {"list": found, "form": form, "groups": groups}
    return render(request, "groups/lists/one.html", context, status=422 if form.errors else 200)

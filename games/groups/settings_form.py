from django import forms
from django.utils.translation import gettext_lazy as _

from games.groups.forms import NameForm


class SettingsForm(NameForm):
    """Its fields are named as the group's are."""

    takes_members = forms.BooleanField(label=_("Anyone with the link can join"), required=False)
    members_invite = forms.BooleanField(label=_("Members can invite people"), required=False)
    anyone_starts = forms.BooleanField(label=_("Any member can start a round"), required=False)
    hides_ranking = forms.BooleanField(
        label=_("Hide the ranking, and show only the group’s progress"), required=False
    )

"""A round's game and help: what the host chooses, and the form's fields for it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django import forms
from django.utils.translation import gettext_lazy

from games.models import Kind
from games.models.groups import Help, RoundWord


@dataclass(frozen=True)
class Options:
    """The defaults leave the choice to the list."""

    kind: str = ""
    helps: Collection[str] = (Help.MEANING,)

    def helps_for(self, words: Sequence[RoundWord]) -> list[str]:
        """Those that mean something for a member's own words. Drawn words have none."""
        useful = {
            Help.MEANING: any(word.meaning for word in words),
            Help.FIRST_LETTER: bool(words),
            Help.BANK: len(words) > 1,
            Help.REVEAL: bool(words),
        }
        return [each.value for each in Help if each in self.helps and useful[each]]

    def kind_for(self, words: Sequence[RoundWord], usual: str) -> str:
        return self.kind or (Kind.SECRET_WORD if self.helps_for(words) else usual)


USUAL = Options()


class OptionsForm(forms.Form):
    """A base for a round's form. templates/groups/round_options.html draws these fields."""

    round_game = forms.ChoiceField(
        # Translators: the choice that leaves a round's game to the site. Keep it very short.
        choices=[("", gettext_lazy("Auto")), *Kind.choices],
        required=False,
    )

    @property
    def help_choices(self) -> list[tuple[str, str, bool]]:
        """Each box's name and label, and whether it is ticked."""
        return [(_box(each), str(each.label), each in self.options.helps) for each in Help]

    @property
    def options(self) -> Options:
        """As sent, even by a form that is not valid. `help_chosen` tells none from no answer."""
        kind = self.data.get("round_game", "")
        ticked = [each for each in Help if self.data.get(_box(each))]
        return Options(
            kind if kind in Kind.values else "",
            ticked if "help_chosen" in self.data else {*ticked, *USUAL.helps},
        )


def _box(help: Help) -> str:
    return f"help_{help.name.lower()}"

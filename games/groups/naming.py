"""How a group's members get their nicknames, and those that it makes up."""

import secrets
from collections.abc import Iterable
from itertools import count

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from games import names
from games.dictionaries import editions
from games.models import Group, Naming, Room


def of(group_id: int) -> str:
    return Room.objects.filter(pk=group_id).values_list("naming", flat=True).first() or Naming.TYPED


def made_up(group: Group, others: Iterable[str]) -> str:
    """An animal that nobody has, with a number once they run out. It is no word of the lesson."""
    taken, alphabet = list(others), editions.latest(group.dictionary).alphabet
    latest = group.rounds.order_by("-number").values_list("words", flat=True).first()
    lesson = {secret for secret, *_rest in latest or ()}
    every = _animals(group.dictionary.language)
    animals = [each for each in every if alphabet.fold(each) not in lesson] or [_("A guest")]
    secrets.SystemRandom().shuffle(animals)
    offers = (f"{each} {lap}" if lap > 1 else each for lap in count(1) for each in animals)
    return next(each for each in offers if each not in taken and names.is_distinct(each, taken))


def _animals(language: str) -> list[str]:
    is_translated = language in dict(settings.LANGUAGES)
    with translation.override(language if is_translated else translation.get_language()):
        # Translators: nicknames that are given to children, with commas between them. Use short,
        # single words with a capital. Put another animal in place of one that is used as an insult.
        listed = _(
            "Otter, Panda, Koala, Falcon, Dolphin, Tiger, Lynx, Penguin, Robin, Fox, Owl, Lion, "
            "Eagle, Zebra, Gecko, Puma, Jaguar, Toucan, Flamingo, Hedgehog, Squirrel, Badger, "
            "Gazelle, Leopard, Cheetah, Kangaroo, Swan, Wolf, Bison, Lemur, Heron, Pelican, "
            "Orca, Reindeer, Puffin, Alpaca"
        )
    return [name.strip() for name in listed.split(",")]

"""The dictionaries' admin. Games, players, challenges and editions stay out: they hold secrets."""

from django.contrib import admin

from games.dictionaries.admin.dictionaries import DictionaryAdmin
from games.dictionaries.admin.reported_secrets import ReportedSecretAdmin
from games.dictionaries.admin.unknown_words import RefusedWordAdmin
from games.dictionaries.admin.words import WordAdmin
from games.models import Dictionary, RefusedWord, Word
from games.models.dictionaries import ReportedSecret

admin.site.site_header = admin.site.site_title = "Word Code admin"
admin.site.index_title = "Overview"

admin.site.register(Dictionary, DictionaryAdmin)
admin.site.register(Word, WordAdmin)
admin.site.register(RefusedWord, RefusedWordAdmin)
admin.site.register(ReportedSecret, ReportedSecretAdmin)

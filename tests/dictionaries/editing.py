"""An editor who uses the admin as a browser does, and the command line."""

import io
import re
from html.parser import HTMLParser

from django.contrib.auth.models import Group
from django.contrib.messages import get_messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from games.models import Word

DICTIONARIES = "/admin/games/dictionary/"
WORDS = "/admin/games/word/"
REFUSED = "/admin/games/refusedword/"
REPORTED = "/admin/games/reportedsecret/"
AZERTY = "azertyuiop qsdfghjklm wxcvbn"


def make_editor(email="editor@example.com"):
    user = User.objects.create_user(email, is_staff=True)
    user.groups.add(Group.objects.get(name="Dictionary editors"))
    return user


def roles(dictionary):
    return dict(dictionary.words.values_list("text", "role"))


def marks(dictionary):
    return dict(dictionary.words.exclude(mark="ordinary").values_list("text", "mark"))


def contents(dictionary):
    return sorted(dictionary.words.exclude(role="removed").values_list("text", "role", "spelling"))


def told(response):
    return [str(message) for message in get_messages(response.wsgi_request)][-1]


def command(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def counts(preview):
    return {name: int(n) for name, n in re.findall(r'data-count="(\w+)">(\d+)<', preview.text)}


class _Fields(HTMLParser):
    """What a browser would send for one form, found by its id."""

    def __init__(self, form):
        super().__init__()
        self.form, self.inside, self.select, self.area, self.sent = form, False, None, None, {}

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.inside = given.get("id") == self.form
        elif tag == "select":
            self.select = given["name"]
        elif self.inside and tag == "textarea":
            self.area = given["name"]
        elif self.inside and tag == "option" and "selected" in given:
            self.sent.setdefault(self.select, []).append(given["value"])
        elif self.inside and tag == "input" and "checked" in given:
            self.sent[given["name"]] = ["on"]
        elif self.inside and tag == "input" and given["type"] in ("text", "number", "hidden"):
            self.sent.setdefault(given["name"], []).append(given.get("value", ""))

    def handle_data(self, text):
        if self.area:
            self.sent[self.area], self.area = [text.removeprefix("\n")], None


def alphabet_parts(**parts):
    return {f"alphabet-{name}": text for name, text in parts.items()}


def fields_of(page, form):
    parser = _Fields(form)
    parser.feed(page.text)
    return parser.sent


class Staff(Client):
    def __init__(self, user):
        super().__init__()
        self.user = user
        self.force_login(user)

    def upload(self, dictionary, content, mode="add-accepted-words", name="list.txt"):
        file = SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)
        address = f"{DICTIONARIES}{dictionary.pk}/import/"
        return self.post(address, {"file": file, "mode": mode}, follow=True)

    def confirm(self, preview, **choices):
        digest = re.search(r'name="previewed" value="(\w+)"', preview.text)[1]
        return self.press(preview, previewed=digest, **choices)

    def choose(self, preview, **choices):
        return self.press(preview, read="", **choices)

    def press(self, preview, **fields):
        address = preview.wsgi_request.get_full_path()
        return self.post(address, fields_of(preview, "preview") | fields, follow=True)

    def import_(self, dictionary, content, mode="add-accepted-words", name="list.txt"):
        return self.confirm(self.upload(dictionary, content, mode, name))

    def act(self, address, action, rows, **fields):
        selected = [row.pk for row in rows]
        return self.post(
            address, {"action": action, "index": 0, "_selected_action": selected, **fields}
        )

    def set_role(self, action, *texts):
        return self.act(WORDS, action, Word.objects.filter(text__in=texts))

    def configure(self, dictionary, **changes):
        dictionary.refresh_from_db()
        names = ["name", "language", "upgrades", "is_active"]
        fields = {name: getattr(dictionary, name) for name in names} | changes
        response = self.post(f"{DICTIONARIES}{dictionary.pk}/change/", fields)
        dictionary.refresh_from_db()
        return response

    def preview_alphabet(self, dictionary, query="", **parts):
        address = f"{DICTIONARIES}{dictionary.pk}/alphabet/{query}"
        return self.post(
            address, fields_of(self.get(address), "alphabet") | alphabet_parts(**parts)
        )

    def confirm_alphabet(self, preview, **parts):
        digest = re.search(r'name="previewed" value="(\w+)"', preview.text)[1]
        fields = fields_of(preview, "alphabet") | alphabet_parts(**parts) | {"previewed": digest}
        return self.post(preview.wsgi_request.get_full_path(), fields, follow=True)

    def change_alphabet(self, dictionary, query="", **parts):
        self.confirm_alphabet(self.preview_alphabet(dictionary, query, **parts))
        dictionary.refresh_from_db()

    def listed(self, address, **query):
        return [row.text for row in self.get(address, query).context["cl"].result_list]

    def history(self, dictionary):
        return self.get(f"{DICTIONARIES}{dictionary.pk}/history/").text

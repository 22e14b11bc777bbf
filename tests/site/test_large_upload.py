from tests.site.remote import Remote

SIGN_IN = """
from django.test import Client
client = Client()
client.force_login(User.objects.create_superuser("editor@example.org"))
print(client.cookies["sessionid"].value)
"""


def test_a_60_mb_file_gets_the_admins_own_message_over_a_real_connection(used):
    """A server that answers before it has read the file resets the connection."""
    server = used().start()
    editor, address = Remote(server), "/admin/games/dictionary/1/import/"
    editor.session.cookies["sessionid"] = server.run("shell", "-v0", "-c", SIGN_IN).stdout.strip()
    editor.get(address)
    answer = editor.session.post(
        server.url + address,
        {"mode": "add-answers", "csrfmiddlewaretoken": editor.session.cookies["csrftoken"]},
        files={"file": ("polish", b"plant\n" * 10_000_000)},
        timeout=60,
    )
    assert (answer.status_code, "wordcode import_words" in answer.text) == (200, True)

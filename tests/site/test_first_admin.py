"""What only separate processes can show: the first admin, and limits that they share."""

import os
import shutil
import subprocess
import sys

from tests.accounts.people import ADA, PASSWORD

SIGN_IN = """
import sys
from django.test import Client
client = Client(HTTP_HOST="localhost")
for _ in range({times}):
    answer = client.post("/accounts/login/", {{"login": "{address}", "password": "{password}"}})
    print("in" if answer.status_code == 302 else "limit" if "Too many" in answer.text else "wrong")
print(client.get("/admin/").status_code)
"""


def test_the_first_admin_can_sign_in_and_limits_hold_across_processes(
    tmp_path, settings, set_up_folder, few_languages
):
    shutil.copytree(set_up_folder, tmp_path, dirs_exist_ok=True)
    (tmp_path / "light.py").write_text(
        "from tests.few_languages import *\n"
        f"STORAGES, PASSWORD_HASHERS = {settings.STORAGES}, {settings.PASSWORD_HASHERS}\n"
    )
    environment = (
        os.environ
        | few_languages
        | {
            "PYTHONPATH": str(tmp_path),
            "DJANGO_SETTINGS_MODULE": "light",
            "DATABASE_URL": "",
            "WORDCODE_DATA_DIR": str(tmp_path),
            "EMAIL_URL": "smtp://mail.invalid",
            "DJANGO_SUPERUSER_PASSWORD": PASSWORD,
        }
    )

    def run(*arguments):
        command = [sys.executable, settings.ASSETS_DIR / "manage.py", *arguments]
        return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)

    def sign_in(password, times):
        script = SIGN_IN.format(address=ADA, password=password, times=times)
        return run("shell", "--no-imports", "-c", script)

    assert "created" in run("createsuperuser", "--noinput", "--email", ADA.upper()).communicate()[0]
    assert sign_in(PASSWORD, 1).communicate()[0].split() == ["in", "200"]
    processes = [sign_in("wrong", 10) for _ in range(2)]
    answers = [word for process in processes for word in process.communicate()[0].split()]
    assert (answers.count("wrong"), answers.count("limit")) == (5, 15)

"""Phones on a poor signal, and a silent mail server, against one worker."""

import re
import select
import shutil
import signal
import socket
import sqlite3
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, suppress
from http.client import HTTPResponse

import pytest
import requests

from tests.repeats import more_when_full
from tests.server import Server
from tests.site.remote import Remote, eventually
from tests.site.test_large_upload import SIGN_IN

SMALL = {"WORDCODE_WORKERS": "1"}
IMPORT = "/admin/games/dictionary/1/import/"
TOKEN = "t" * 32


def head(line, *headers):
    return "\r\n".join([f"{line} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode()


def form(path, length, *, session="", kind="application/x-www-form-urlencoded"):
    return head(
        f"POST {path}",
        f"Content-Type: {kind}",
        f"Content-Length: {length}",
        f"Cookie: csrftoken={TOKEN}; sessionid={session}",
        f"X-CSRFToken: {TOKEN}",
    )


def upload(length, session):
    return form(IMPORT, length, session=session, kind="multipart/form-data; boundary=b")


STALLS = {
    "silent": b"",
    "in the headers": head("GET /")[:-6],
    "in a form": form("/games/new/", 100) + b"game=word-code",
    "in a chunk": head("GET /healthz", "Transfer-Encoding: chunked") + b"ff\r\ngame",
    "in a refused upload": upload(1_000_000, "") + b"--b\r\n",
    "in its second request": head("GET /healthz") + b"GET /",
    "before closing": head("GET /healthz", "Connection: close", "Content-Length: 5"),
}


@pytest.fixture
def connect():
    with ExitStack() as stack:

        def make(server, sending=b""):
            client = stack.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            client.settimeout(60)
            client.connect(("127.0.0.1", server.port))
            client.sendall(sending)
            return client

        yield make


@pytest.fixture(scope="module")
def mail_server():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(60)
        yield silent


@pytest.fixture(scope="module")
def editors_folder(tmp_path_factory, set_up_folder, static_folder, few_languages):
    """Also holds `editor`, an admin's session key, and a static file too large for any buffer."""
    folder = tmp_path_factory.mktemp("editor")
    shutil.copytree(set_up_folder, folder, dirs_exist_ok=True)
    signed_in = Server(folder, **few_languages).run("shell", "-v0", "-c", SIGN_IN)
    (folder / "editor").write_text(signed_in.stdout.strip())
    shutil.copytree(static_folder, folder / "static")
    (folder / "static" / "large.bin").write_bytes(LARGE)
    return folder


LARGE = bytes(range(251)) * 24_000


@pytest.fixture(scope="module")
def patient(editors_folder, few_languages, mail_server):
    """Nothing times out here, so a request that waited for a stalled one would fail."""
    with Server(
        editors_folder,
        WORDCODE_CLIENT_TIMEOUT="600",
        EMAIL_URL=f"smtp://127.0.0.1:{mail_server.getsockname()[1]}",
        EMAIL_TIMEOUT="120",
        WORDCODE_KEEP_ALIVE="600",
        WORDCODE_DATABASE_TIMEOUT="60",
        **few_languages,
        **SMALL,
    ) as server:
        yield server


def play(server):
    player = Remote(server)
    game = player.take_up("plant")
    assert player.guess(game, 1, "stare").status_code == 200
    assert player.get(re.search(r'"(/static/[^"#]+)', player.get(game).text)[1]).ok
    assert player.get("/healthz").ok


def reply(client):
    response = HTTPResponse(client)
    response.begin()
    return response.status, response.read()


def test_others_play_while_hundreds_stall(patient, connect):
    editor = (patient.folder / "editor").read_text()
    for sending in STALLS.values():
        for _ in range(32):
            connect(patient, sending)
    for _ in range(4):
        connect(patient, upload(1_000_000, editor) + b"--b\r\n")
    readers = [connect(patient, head("GET /static/large.bin")) for _ in range(4)]
    late = connect(patient, STALLS["in a form"])

    play(patient)

    late.sendall(b"&".ljust(100 - len("game=word-code"), b"x"))
    assert reply(late)[0] == 302
    assert reply(readers[0]) == (200, LARGE)
    assert "Traceback" not in patient.log.read_text()


def test_requests_sent_together_are_all_answered(patient, connect):
    client = connect(patient, head("GET /healthz") * 3 + head("GET /healthz", "Connection: close"))
    assert b"".join(iter(lambda: client.recv(4096), b"")).count(b"200 OK") == 4


def test_half_a_form_is_not_acted_on(patient, connect):
    client = connect(patient, STALLS["in a form"])
    client.shutdown(socket.SHUT_WR)
    assert reply(client)[0] == 400


def test_half_an_upload_is_not_acted_on(patient, connect):
    parts = {"mode": (None, "add-answers"), "file": ("a.txt", b"plant"), "more": (None, "x" * 99)}
    prepared = requests.Request("POST", patient.url, files=parts).prepare()
    editor, kind = (patient.folder / "editor").read_text(), prepared.headers["Content-Type"]
    client = connect(patient, form(IMPORT, len(prepared.body), session=editor, kind=kind))
    client.sendall(prepared.body[:-90])
    client.shutdown(socket.SHUT_WR)
    assert reply(client)[0] == 400


@pytest.mark.parametrize("size", more_when_full([12, 30]))
def test_others_play_during_a_wave_of_sign_ins(patient, size):
    def sign_in(number):
        form = {"login": f"{number}@example.org", "password": "not the password"}
        return Remote(patient).post("/accounts/login/", form).status_code

    player = Remote(patient)
    game = player.take_up("plant")
    with ThreadPoolExecutor(size) as pool:
        wave = [pool.submit(sign_in, number) for number in range(size)]
        wait(wave, return_when=FIRST_COMPLETED)
        for row, word in enumerate(["stare", "store", "horde"], 1):
            assert player.guess(game, row, word).status_code == 200
        assert sum(each.done() for each in wave) < size // 2
    assert {each.result() for each in wave} == {200}


def test_others_are_served_while_a_write_waits_for_sqlites_lock(patient):
    player = Remote(patient)
    game = player.take_up("plant")
    file = patient.folder / "wordcode.sqlite3"
    with ThreadPoolExecutor(1) as pool, closing(sqlite3.connect(file)) as importer:
        importer.execute("BEGIN IMMEDIATE")
        guess = pool.submit(player.guess, game, 1, "stare")
        assert all(Remote(patient).get("/rules/").ok for _ in range(10))
        assert not guess.done()
        importer.rollback()
    assert guess.result().status_code == 200


def test_others_play_while_mail_waits(patient, mail_server):
    def ask_for_code(number):
        return Remote(patient).post("/accounts/login/code/", {"email": f"{number}@example.org"})

    with ThreadPoolExecutor(6) as pool, ExitStack() as calls:
        asking = [pool.submit(ask_for_code, number) for number in range(6)]
        for _ in asking:
            calls.enter_context(mail_server.accept()[0])
        play(patient)
        assert not any(each.done() for each in asking)
    assert all("We could not send the email" in each.result().text for each in asking)


def is_dropped(client):
    """Without reading, which would end the stall. A closed socket answers a write with a reset."""
    with suppress(OSError):
        client.send(b"x")
        return False
    return True


def test_stalled_clients_time_out_and_a_slow_upload_does_not(install, editors_folder, connect):
    server = install(WORDCODE_CLIENT_TIMEOUT="2", WORDCODE_KEEP_ALIVE="1", **SMALL)
    server.environment["WORDCODE_DATA_DIR"] = str(editors_folder)
    del server.environment["WORDCODE_STATIC_DIR"]
    editor = (editors_folder / "editor").read_text()
    assert Remote(server.start()).get("/healthz").ok
    stalled = [connect(server, sending) for sending in STALLS.values()]
    stalled.append(connect(server, head("GET /healthz")))  # Kept alive, for a second.
    stalled.append(connect(server, upload(1_000_000, editor) + b"--b\r\n"))
    reader = connect(server, head("GET /static/large.bin"))
    trickler = connect(server, b"GET /")

    fields = {"mode": (None, "add-answers"), "file": ("words.txt", b"plant".ljust(20_000_000))}
    prepared = requests.Request("POST", server.url, files=fields).prepare()
    kind, body = prepared.headers["Content-Type"], prepared.body
    uploader = connect(server, form(IMPORT, len(body), session=editor, kind=kind))
    for start in range(0, len(body), 500_000):  # Twice the timeout in all.
        uploader.sendall(body[start : start + 500_000])
        assert select.select([uploader], [], [], 0.1)[0] == [] or start + 500_000 >= len(body)
        is_dropped(trickler)
    assert reply(uploader)[0] == 302

    for client in stalled:
        client.settimeout(20)
        while client.recv(4096):
            pass
    eventually(lambda: is_dropped(trickler), seconds=10)
    eventually(lambda: is_dropped(reader), seconds=20)
    assert server.log.read_text() == ""


def test_sigterm_lets_a_request_finish(used, connect):
    server = used(**SMALL).start()
    late = connect(server, head("GET /healthz"))
    assert reply(late)[0] == 200
    late.sendall(STALLS["in a form"])
    server.process.send_signal(signal.SIGTERM)

    def is_refusing():
        with socket.socket() as newcomer:
            return newcomer.connect_ex(("127.0.0.1", server.port)) != 0

    eventually(is_refusing)
    late.sendall(b"&".ljust(100 - len("game=word-code"), b"x"))
    assert reply(late)[0] == 302
    late.close()
    assert server.process.wait(timeout=30) == 0

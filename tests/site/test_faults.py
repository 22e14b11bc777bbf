"""Real processes, killed and restarted while people play."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import requests
from playwright.sync_api import expect

from tests.browser.device import Device, expect_colour
from tests.playing import MISSES
from tests.site.remote import Remote

PLAYERS = 12
KILLS = 2
ACTIONS_BETWEEN_KILLS = 60


class Diligent(Remote):
    """Remembers what the server acknowledged, and retries what it did not."""

    def __init__(self, server, seed):
        super().__init__(server)
        self.game = self.take_up("plant")
        self.acknowledged = []
        self.to_do = []
        chance = random.Random(seed)
        for row, word in enumerate(MISSES[:9], 1):
            self.to_do.append((row, word))
            for place in chance.sample(range(5), 5):
                self.to_do.append((row, place, chance.choice(["green", "yellow", "grey"])))

    def play_until_cut_off(self, progress):
        while self.to_do:
            try:
                match self.to_do[0]:
                    case row, word:
                        assert self.guess(self.game, row, word).status_code == 200
                        self.acknowledged.append((word, [""] * 5))
                    case row, place, colour:
                        assert self.note(self.game, f"{row}.{place + 1}.{colour}").ok
                        self.acknowledged[row - 1][1][place] = colour
            except requests.RequestException:
                return
            self.to_do.pop(0)
            progress.release()

    def check(self):
        """Only the one action that was in flight may be there unacknowledged."""
        board = self.board(self.game)
        match self.to_do[:1]:
            case [(row, word)] if len(board) == row:
                assert board.pop() == (word, [""] * 5)
            case [(row, place, colour)] if board[row - 1][1][place] == colour:
                board[row - 1][1][place] = ""
        assert board == self.acknowledged


def test_nothing_acknowledged_is_lost_or_doubled_by_sigkill(used, used_database_url):
    server = used(DATABASE_URL=used_database_url).start()
    players = [Diligent(server, seed) for seed in range(PLAYERS)]
    with ThreadPoolExecutor(PLAYERS) as pool:
        for _ in range(KILLS):
            progress = threading.Semaphore(0)
            playing = [pool.submit(player.play_until_cut_off, progress) for player in players]
            for _ in range(ACTIONS_BETWEEN_KILLS):
                assert progress.acquire(timeout=60)
            server.kill()
            for future in playing:
                future.result()
            assert any(player.to_do for player in players)
            server.start()
            for player in players:
                player.check()
        for player in players:
            del player.to_do[3:]
        list(pool.map(lambda player: player.play_until_cut_off(progress), players))
    for player in players:
        assert player.to_do == []
        player.check()


def test_play_resumes_after_postgres_restarts(used, postgres, used_postgres_url, new_context):
    server = used(DATABASE_URL=used_postgres_url(), WORDCODE_WORKERS="1").start()
    monitor = Remote(server)
    phone = Device(new_context(base_url=server.url))
    phone.page.goto(monitor.post("/challenges/new/", {"word": "giant"}).headers["Location"])
    phone.page.locator('[data-action="new"]').click()
    expect(phone.page.locator("#word")).to_be_focused()
    phone.play("stare")

    postgres.stop()
    try:
        phone.keyboard.type("store\n")
        expect(phone.message).to_contain_text("cannot reach its database")
        phone.expect_letters(2, "store")
        phone.tile(1, 3).click()
        assert Remote(server).get("/healthz").status_code == 503
    finally:
        postgres.start()

    assert monitor.get("/healthz").ok
    phone.keyboard.press("Enter")
    phone.expect_counts(2, 0, 1, 4)
    phone.page.reload()
    expect_colour(phone.tile(1, 3), "green")
    assert phone.problems == []
    assert "giant" not in server.log.read_text().lower()

"""In one worker, a second tap must give way to the first, whose reply it waits for."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import requests

from tests.accounts.people import ADA, PASSWORD, MailServer


class HeldMailServer(MailServer):
    def __init__(self):
        super().__init__()
        self.reached, self.released = Event(), Event()

    async def handle_DATA(self, server, session, envelope):
        self.reached.set()
        await asyncio.to_thread(self.released.wait, 30)
        return await super().handle_DATA(server, session, envelope)


def test_both_taps_get_one_session_and_one_mail(used, request):
    mail = HeldMailServer()
    mail.start()
    request.addfinalizer(mail.stop)
    site = used(EMAIL_URL=mail.url, WORDCODE_WORKERS="1").start()
    url = f"{site.url}/accounts/signup/"
    page = requests.get(url, timeout=30)
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', page.text))
    fields |= {"email": ADA, "password1": PASSWORD}

    def tap():
        return requests.post(url, fields, cookies=page.cookies, allow_redirects=False, timeout=25)

    with ThreadPoolExecutor(2) as pool:
        taps = [pool.submit(tap), pool.submit(tap)]
        assert mail.reached.wait(30)
        assert requests.get(url, timeout=25).ok
        mail.released.set()
        sessions = {each.result().cookies["sessionid"] for each in taps}
    assert (len(sessions), len(mail.inbox)) == (1, 1)

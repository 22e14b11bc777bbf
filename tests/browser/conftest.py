import threading

import pytest
from django.core.signals import request_finished, request_started

from tests.browser.device import PHONE, Device


@pytest.fixture
def drained(transactional_db):
    """Lets the last requests of a closed page end before the tables are emptied under them."""
    serving, changed = set(), threading.Condition()

    def track(signal, **details):
        with changed:
            (serving.add if signal is request_started else serving.discard)(threading.get_ident())
            changed.notify_all()

    for signal in (request_started, request_finished):
        signal.connect(track)
    yield
    with changed:
        changed.wait_for(lambda: not serving, timeout=10)
    for signal in (request_started, request_finished):
        signal.disconnect(track)


@pytest.fixture
def new_device(live_server, drained, english, new_context):
    """Each device is a browser context. A script error or a CSP report fails the test."""
    devices = []

    def make(**options):
        # Each click would wait for an animation to end, so a test of one has to ask for them.
        usual = {"viewport": PHONE, "service_workers": "block", "reduced_motion": "reduce"}
        options = usual | options
        devices.append(Device(new_context(base_url=live_server.url, **options)))
        return devices[-1]

    yield make
    assert [problem for device in devices for problem in device.problems] == []


@pytest.fixture
def phone(new_device):
    return new_device()

import pytest

from tests.browser.device import PHONE, Device


@pytest.fixture
def new_device(live_server, transactional_db, english, new_context):
    """Each device is a browser context. A script error or a CSP report fails the test."""
    devices = []

    def make(**options):
        options = {"viewport": PHONE, "service_workers": "block", **options}
        devices.append(Device(new_context(base_url=live_server.url, **options)))
        return devices[-1]

    yield make
    assert [problem for device in devices for problem in device.problems] == []


@pytest.fixture
def phone(new_device):
    return new_device()

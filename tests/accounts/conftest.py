import pytest

from tests.accounts.people import MailServer, configure


@pytest.fixture
def smtp(settings, english):
    """The site as it is with EMAIL_URL, and the server that this names."""
    server = MailServer()
    server.start()
    configure(settings, EMAIL_URL=server.url)
    yield server
    server.stop()

import pytest

from tests.accounts.people import MailServer, configure, switch_mail_on
from tests.accounts.stand_ins import both_providers


@pytest.fixture
def smtp(settings, english):
    """The site as it is with EMAIL_URL, and the server that this names."""
    server = MailServer()
    server.start()
    configure(settings, EMAIL_URL=server.url)
    yield server
    server.stop()


@pytest.fixture
def mail_on(settings, english):
    switch_mail_on(settings)


@pytest.fixture
def providers(settings, english):
    with both_providers(settings) as server:
        yield server

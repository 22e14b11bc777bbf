import pytest

from accounts.models import User
from tests.groups.people import PASSWORD, Person


@pytest.fixture
def teacher(english):
    return Person().make("plant - it grows\nzorro - a fox\ncat", nickname="Teacher")


@pytest.fixture
def ann(teacher):
    return Person().join(teacher, "Ann")


@pytest.fixture
def bob(teacher):
    return Person().join(teacher, "Bob")


@pytest.fixture
def user(db):
    return User.objects.create_user("ada@example.org", PASSWORD)

import pytest

from accounts.models import User
from tests.groups.people import PASSWORD, Person


@pytest.fixture
def teacher(english):
    """Of a list that is played with no help, and so scored in guesses."""
    words = "plant - it grows\nzorro - a fox\ncat"
    return Person().make(words, nickname="Teacher", help_chosen="on")


@pytest.fixture
def ann(teacher):
    return Person().join(teacher, "Ann")


@pytest.fixture
def bob(teacher):
    return Person().join(teacher, "Bob")


@pytest.fixture
def user(db):
    return User.objects.create_user("ada@example.org", PASSWORD)

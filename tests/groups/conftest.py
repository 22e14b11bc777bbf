import pytest

from accounts.models import User
from games.models import Round
from tests.groups.people import PASSWORD, Person


@pytest.fixture
def teacher(english):
    """Of a list that is played with no help, and so scored in guesses."""
    host = Person().make("plant - it grows\nzorro - a fox\ncat", nickname="Teacher")
    Round.objects.update(kind="word-code", helps=[], in_points=False)
    return host


@pytest.fixture
def ann(teacher):
    return Person().join(teacher, "Ann")


@pytest.fixture
def bob(teacher):
    return Person().join(teacher, "Bob")


@pytest.fixture
def user(db):
    return User.objects.create_user("ada@example.org", PASSWORD)

import pytest

from tests.accounts.people import ADA, PASSWORD, member, sign_in, sign_up
from tests.playing import Visitor

pytestmark = pytest.mark.usefixtures("english")


def test_a_classroom_behind_one_address_can_sign_up_mistype_and_sign_in():
    for address in [f"pupil{n}@example.org" for n in range(31)]:
        assert sign_up(Visitor(), address).status_code == 302
        assert "not correct" in sign_in(Visitor(), address, "mistyped").text
        assert sign_in(Visitor(), address).status_code == 302


def test_five_wrong_passwords_lock_an_address_whatever_host_is_named():
    member()
    for port in range(5):
        assert "not correct" in sign_in(Visitor(HTTP_HOST=f"localhost:{port}"), ADA, "wrong").text
    assert "Too many" in sign_in(Visitor(), ADA.upper(), PASSWORD).text


@pytest.mark.parametrize(("proxies", "second_visitor"), [(0, 429), (1, 200)])
def test_forwarded_addresses_count_only_behind_a_trusted_proxy(settings, proxies, second_visitor):
    settings.TRUSTED_PROXY_COUNT = proxies
    settings.ACCOUNT_RATE_LIMITS = {"login": "1/m/ip"}

    def attempt(forwarded):
        return sign_in(Visitor(HTTP_X_FORWARDED_FOR=forwarded)).status_code

    assert attempt("192.0.2.1") == 200
    assert attempt("192.0.2.9, 192.0.2.1") == 429
    assert attempt("192.0.2.2") == second_visitor

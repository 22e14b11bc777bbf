import socket
import threading

from allauth.socialaccount.adapter import get_adapter

from tests.site.remote import eventually
from wordcode_site import threads


def test_no_more_work_at_once_than_there_are_places_and_spare_threads_end():
    pool, working, counts = threads.Pool(2), set(), []
    everyone_waits = threading.Barrier(20, timeout=30)

    def job(number):
        with threads.aside():
            everyone_waits.wait()
        working.add(number)
        threading.Event().wait(0.005)
        counts.append(len(working))
        working.remove(number)
        return threading.current_thread()

    used = [each.result(timeout=30) for each in [pool.submit(job, n) for n in range(20)]]
    assert max(counts) <= 2
    eventually(lambda: sum(thread.is_alive() for thread in used) == 4)


def test_a_silent_sign_in_provider_holds_no_place():
    pool, session = threads.Pool(1), get_adapter().get_requests_session()
    session.trust_env = False
    with socket.create_server(("127.0.0.1", 0)) as provider:
        address = f"http://127.0.0.1:{provider.getsockname()[1]}/"
        signing_in = pool.submit(lambda: session.get(address, timeout=60))
        with provider.accept()[0]:
            assert pool.submit(str, "played").result(timeout=30) == "played"
            assert not signing_in.done()
    assert signing_in.exception(timeout=30)

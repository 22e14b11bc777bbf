"""Run as a script, in a process that gevent has patched as it does a worker. Prints what it saw."""

import json
import os
import signal
import time
from functools import partial

if __name__ == "__main__":
    from gevent import monkey

    monkey.patch_all()

import django
import gevent
from django.utils import translation


def outcome(job, **how):
    from games import pool
    from games.refusals import Refusal

    try:
        return pool.run(job, **{"owner": object()} | how)
    except Refusal as refusal:
        return f"{refusal.status} {refusal}"


def together(*calls):
    return [each.get() for each in [gevent.spawn(call) for call in calls]]


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def refuse():
    from games.refusals import TooMany

    raise TooMany("Not now.", seconds=3)


def append(file, letter, most):
    with open(file, "a+") as log:  # noqa: PTH123
        log.write(letter)
        return log.tell() < most


def trial():
    from games import pool

    seen, number = {}, partial(outcome, os.getpid)
    seen["niceness"] = outcome(partial(os.nice, 0)) - os.nice(0)
    with translation.override("de"):
        seen["language"] = outcome(translation.get_language)
    seen["refusal"] = outcome(refuse)
    seen["one dies"] = together(number, partial(outcome, die), number)

    hasty = pool.Lane(niceness=0, seconds=1, most_jobs=3, most_of_one_owner=2)
    seen["too long"] = [outcome(partial(time.sleep, 60), lane=hasty), outcome(int, lane=hasty)]
    seen["full"] = together(*(partial(outcome, int, owner=who, lane=hasty) for who in "aaabc"))

    pool.LONG.niceness = 0  # Other tests are using the processor.
    pool.run_ahead("key", partial(append, "order", "a", 6))
    gevent.sleep(0)
    outcome(partial(append, "order", "P", 0), lane=pool.LONG)
    while os.path.getsize("order") < 6:  # noqa: PTH202
        gevent.sleep(0.01)
    with open("order") as log:  # noqa: PTH123
        seen["order"] = log.read()
    print(json.dumps(seen))
    pool.stop()


if __name__ == "__main__":
    django.setup()
    trial()

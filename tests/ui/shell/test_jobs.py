import threading

import pytest

from desktop_app.errors import UserError
from desktop_app.ui.jobs import Jobs


@pytest.fixture
def jobs(app):
    made = Jobs()
    yield made
    made.close()


def endless(progress):
    while True:
        progress(0.5)


def test_work_runs_off_the_ui_thread_and_its_result_arrives_on_it(jobs, qtbot):
    seen = []
    jobs.start(
        lambda _: threading.current_thread(), lambda worker: seen.extend([worker, threading.current_thread()])
    )
    qtbot.waitUntil(lambda: bool(seen))
    assert seen[0] is not seen[1] is threading.main_thread()


def test_a_newer_job_silences_an_older_one_with_its_key(jobs, qtbot):
    seen = []
    for name, key in (("other", "b"), ("old", "a"), ("new", "a")):
        jobs.start(lambda _, name=name: name, seen.append, key=key)
    qtbot.waitUntil(lambda: not jobs.running)
    assert sorted(seen) == ["new", "other"]


def test_cancel_and_close_stop_the_work(jobs):
    seen, before = [], threading.active_count()
    jobs.start(endless, seen.append, on_cancel=lambda: seen.append("cancelled"))
    jobs.start(endless, seen.append)
    jobs.cancel_by_user(jobs.running[0])
    jobs.close()
    assert (seen, threading.active_count() <= before) == (["cancelled"], True)


def test_a_users_mistake_is_reported(jobs, qtbot):
    def work(_):
        raise UserError("No such sheet.")

    with qtbot.waitSignal(jobs.refused) as refusal:
        jobs.start(work, print)
    assert refusal.args == ["No such sheet."]

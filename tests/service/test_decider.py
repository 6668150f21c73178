from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from pbp_assistant.game.schedule import Weekly
from pbp_assistant.service import decider
from pbp_assistant.service.decider import Unconfirmed

NOW = datetime(2027, 1, 4, 12, tzinfo=UTC)
MINUTE = timedelta(minutes=1)


@pytest.mark.parametrize(("quiet_for", "wait"), [(0, 1), (12, 3), (600, 5), (None, 5)])
def test_polls_ease_off_as_a_thread_stays_quiet(quiet_for, wait):
    posted_at = None if quiet_for is None else NOW - quiet_for * MINUTE
    assert decider.next_poll(posted_at, MINUTE, 5 * MINUTE, NOW) == NOW + wait * MINUTE


@pytest.mark.parametrize(
    ("minutes", "attempts", "was_accepted", "wanted"),
    [
        (1, 1, False, Unconfirmed.WAIT),
        (2, 1, False, Unconfirmed.RESEND),
        (2, 2, False, Unconfirmed.HOLD),
        (2, 1, True, Unconfirmed.HOLD),
    ],
)
def test_an_unseen_reply_is_sent_again_only_once_and_only_if_it_was_not_accepted(
    minutes, attempts, was_accepted, wanted
):
    assert decider.about_unconfirmed(NOW - minutes * MINUTE, attempts, was_accepted, NOW) is wanted


@pytest.mark.parametrize(("hours_ago", "is_sent"), [(None, False), (1, False), (4, True), (200, True)])
def test_one_digest_is_due_however_many_were_missed(hours_ago, is_sent):
    last = hours_ago and NOW - timedelta(hours=hours_ago)
    plan = decider.plan_digest(last, Weekly.parse("09:00"), ZoneInfo("UTC"), NOW)
    assert (plan.send, plan.next_at) == (is_sent, NOW + timedelta(hours=21))


@pytest.mark.parametrize(("failures", "wait"), [(0, 1), (3, 8), (5000, 60)])
def test_mail_backs_off_up_to_an_hour(failures, wait):
    assert decider.next_mail_try(failures, MINUTE, NOW) == NOW + wait * MINUTE

"""The door and the rates, on a clock that the test gives them."""

import pytest
from starlette.exceptions import HTTPException

from assistant.devices.browser.phones.certificate import kept_certificate
from assistant.devices.browser.phones.door import MOST_TRIES, Door
from assistant.devices.browser.phones.rates import Flow


def knock(door, code, now):
    try:
        door.knock(code, now)
    except HTTPException as refusal:
        return refusal.status_code
    return 200


def test_wrong_codes_are_slowed_and_then_locked_out_until_there_is_a_new_code():
    door, looked_at = Door(), []
    for second in range(200):
        looked_at += [second] * (not door.is_locked and knock(door, "wrong", second) == 403)
    assert looked_at == [0, 1, 2, 3, 5, 9, 17, 33]
    assert len(looked_at) == MOST_TRIES
    assert knock(door, door.code, 1e6) == 403
    door.renew()
    assert knock(door, f" {door.code[:3]}, {door.code[3:]} ", 1e6) == 200


def test_the_right_code_waits_too_so_that_waiting_cannot_be_skipped():
    door = Door()
    assert [knock(door, "\u0661" * 6, 0) for _ in range(4)] == [403, 403, 403, 429]
    assert [knock(door, door.code, now) for now in (0.5, 1)] == [429, 200]


def changes(arrivals, amount=1.0, least=1.0):
    flow, states = Flow(least), [False]
    for tenth in range(1200):
        if arrivals(tenth / 10):
            flow.note(tenth / 10, amount)
        states += [not states[-1]] * (flow.is_flowing(tenth / 10) != states[-1])
    return states[1:]


@pytest.mark.parametrize(
    ("arrivals", "expected"),
    [
        (lambda at: at % 10 < 7, [True]),
        (lambda at: not 40 < at < 60, [True, False, True]),
        (lambda at: at % 8 < 0.5, [True, False]),
    ],
)
def test_a_short_gap_is_no_lapse_and_a_phone_that_comes_and_goes_is_lost_only_once(arrivals, expected):
    assert changes(arrivals) == expected


def test_a_trickle_is_a_lapse():
    assert changes(lambda at: True, amount=0.03, least=2.4) == [True, False]


def test_the_certificate_is_kept_and_private_and_a_damaged_one_is_replaced(tmp_path):
    path = kept_certificate(tmp_path / "phones.pem", ["192.168.1.2"])
    first = path.read_bytes()
    assert path.stat().st_mode & 0o777 == 0o600
    assert kept_certificate(path, ["192.168.1.3"]).read_bytes() == first
    path.write_bytes(first[:-80])
    assert kept_certificate(path, []).read_bytes() not in (first, first[:-80])

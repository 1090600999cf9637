"""Settings that cannot be used."""

import pytest

from service.runtime.settings import SettingError, settings_from


@pytest.mark.parametrize(
    ("name", "value", "demand"),
    [
        ("POOL_SIZE", "ten", "must be a whole number"),
        ("POOL_SIZE", "1", "must be at least 2"),
        ("STATEMENT_CACHE_SIZE", "off", "must be a whole number"),
        ("STALL_SECONDS", "0", "must be more than 0"),
    ],
)
def test_a_bad_setting_says_what_it_must_be(name, value, demand):
    with pytest.raises(SettingError) as refusal:
        settings_from({f"CHRONICLER_{name}": value})

    assert str(refusal.value) == f"CHRONICLER_{name} cannot be '{value}': it {demand}."

import pytest

from scorekeeper.scoring.presets import CLASSIC, default_race, has_house_values, preset_rules

SOLO, TEAM = False, True


@pytest.mark.parametrize(
    ("sides", "race"),
    [
        ([SOLO, SOLO], 700),
        ([TEAM, SOLO], 700),
        ([TEAM, TEAM], 1000),
        ([TEAM] * 3, 700),
        ([SOLO] * 4, 1000),
        ([SOLO] * 6, 700),
    ],
)
def test_the_table_sets_the_race_except_in_recent_boxes(sides, race):
    assert default_race(CLASSIC, sides) == race
    assert default_race(preset_rules("dujardin-points"), sides) == 1000
    assert default_race(preset_rules("dujardin-race"), sides) == 1000


def test_only_bonuses_that_can_be_scored_are_priced():
    assert "extension" in CLASSIC.priced(700)
    assert "extension" not in CLASSIC.priced(1000)
    assert preset_rules("dujardin-race").priced() == ()


def test_another_target_does_not_make_house_rules():
    assert not has_house_values(CLASSIC.changed(target=3000))
    assert has_house_values(CLASSIC.changed(safe_trip=200))

"""WCAG AA: 4.5 to 1 between any text and what is behind it."""

import pytest

from scorekeeper.ui import theme


def luminance(color):
    channels = [int(color[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def too_faint(pairs):
    return {pair: round(contrast(*pair), 2) for pair in pairs if contrast(*pair) < 4.5}


def test_the_measure_agrees_with_known_figures():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert too_faint([("#777777", "#ffffff")]) == {("#777777", "#ffffff"): 4.48}


@pytest.mark.parametrize("colors", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_text_stands_out_in_each_theme(colors):
    grounds = (colors.paper, colors.card, colors.key, colors.warning)
    pairs = [(ink, ground) for ink in (colors.ink, colors.muted, colors.red) for ground in grounds]
    pairs += [(side, colors.card) for side in colors.sides]
    pairs += [(colors.on_side, ground) for ground in (*colors.sides, colors.muted)]
    assert too_faint([*pairs, (colors.ink, colors.line)]) == {}


def test_text_stands_out_on_the_scenery_and_the_main_button():
    pairs = [(ink, theme.SKY) for ink in (theme.ON_SKY, theme.ON_SKY_MUTED, theme.GOLD)]
    pairs += [(car, theme.ASPHALT) for car in theme.DARK.sides]
    assert too_faint([*pairs, ("#ffffff", theme.RED), (theme.LIGHT.ink, theme.GOLD)]) == {}

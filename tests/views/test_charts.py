"""Charts, read back as XML."""

import math
import random
import re
from xml.etree import ElementTree

import pytest

from whydx.views.render.charts import Axis, Bar, Series, bar_chart, nice_ticks, panel_charts, xy_chart


def parts(chart, tag):
    return ElementTree.fromstring(chart.svg).findall(f".//{{*}}{tag}")


def test_ticks_are_round_and_cover_any_span():
    assert nice_ticks(0, 1) == [0, 0.2, 0.4, 0.6, 0.8, 1]
    assert nice_ticks(2, 4, whole=True) == [2, 3, 4]
    draw = random.Random(0)
    for _ in range(500):
        low = draw.uniform(-1, 1) * 10 ** draw.randint(-5, 7)
        high = low + draw.choice([0, abs(low) * 10 ** draw.uniform(-4, 3)])
        ticks = nice_ticks(low, high)
        assert ticks[0] <= low <= high <= ticks[-1] and 2 <= len(set(ticks)) == len(ticks) <= 9


def test_a_point_lies_where_the_axes_say():
    chart = xy_chart(
        "c",
        [Series("", [(4, 0.6), (math.nan, 1)], notes=["p", "q"])],
        Axis("x", (0, 10)),
        Axis("y", (0, 1), True),
    )
    [mark] = [path for path in parts(chart, "path") if len(path)]
    x, y = map(float, re.match(r"M(\S+) ([\d.]+)", mark.get("d")).groups())
    labels = {text.text: text for text in parts(chart, "text")}
    assert x == float(labels["4"].get("x")) and y == pytest.approx(float(labels["60%"].get("y")), abs=5)


def test_bars_are_in_proportion_on_either_side_of_zero():
    up, down = parts(bar_chart("c", [Bar("up", 3), Bar("down", -1.5)]), "rect")
    assert float(up.get("width")) == pytest.approx(2 * float(down.get("width")), abs=0.2)
    assert float(down.get("x")) + float(down.get("width")) == pytest.approx(float(up.get("x")), abs=0.2)


def test_text_stays_text_and_nothing_to_draw_is_no_error():
    name = '<b>&"\x01'
    for chart in (
        bar_chart(name, [Bar(name, 0, name)], sides=(name, name)),
        xy_chart(name, [Series(name, [(1, 1)], True, [name])], Axis(name), Axis(name), marked=(1, name)),
        bar_chart(name, []),
        xy_chart(name, [], Axis(""), Axis(""), diagonal=True),
    ):
        assert parts(chart, "title")[0].text == '<b>&" ' and not parts(chart, "b")


def test_many_diagnoses_get_a_named_panel_each_on_one_scale():
    panels = {f"disease {n}": [Series("", [(n / 100, 0.5)], notes=["rule"])] for n in range(19)}
    first, second = panel_charts("c", panels, Axis("x", (0, 0), share=True), Axis("y", (0, 1), share=True))
    texts = [text.text for chart in (first, second) for text in parts(chart, "text")]
    assert [text for text in texts if text in panels] == list(panels) and texts.count("20%") == 19

import pytest
from django.template.loader import render_to_string
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from games.stats.charts import BOTTOM, LEFT, RIGHT, TOP, Series, line_chart


def points_of(line):
    return [tuple(map(float, point.split(","))) for point in line.points.split()]


@settings(
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
@given(st.lists(st.integers(0, 10**9), min_size=1, max_size=12), st.booleans())
def test_every_point_lies_inside_the_frame(values, log):
    chart = line_chart("T", "X", range(len(values)), [Series("A", values)], log=log)
    assert all(LEFT <= x <= RIGHT and TOP <= y <= BOTTOM for x, y in points_of(chart.lines[0]))
    assert 2 <= len(chart.y_marks) <= 6


def test_a_log_scale_gives_each_power_of_ten_the_same_height():
    chart = line_chart("T", "X", "abc", [Series("A", [100, 10, 1])], log=True)
    assert [y for _, y in points_of(chart.lines[0])] == pytest.approx([TOP, 78, BOTTOM])
    assert [mark.text for mark in chart.y_marks] == ["1", "10", "100"]


def test_the_table_holds_every_value_and_names_stay_text():
    series = [Series("<b>Ann", [1200, 30]), Series("Bob", [5])]
    html = render_to_string("stats/chart.html", {"chart": line_chart("T", "Turn", [1, 2], series)})
    rows = [[cell.text() for cell in row.iter()] for row in LexborHTMLParser(html).css("tr")]
    assert rows == [["Turn", "<b>Ann", "Bob"], ["1", "1,200", "5"], ["2", "30", ""]]

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mesbg_stats as m

WORDS = [
    "open",
    "river",
    "gap",
    "cliff",
    "wall",
    "depth",
    "Woods",
    "2",
    "0.5",
    "-1",
    "nan",
    "1e9",
    '"',
    ",",
    ";",
    "²",
    ".",
]


@given(st.text(max_size=30) | st.lists(st.sampled_from(WORDS), max_size=10).map(" ".join))
def test_any_route_gives_a_result_or_our_own_error(route):
    try:
        result = m.cross("Mv6", route, method="exact")
    except m.BadInput as error:
        assert str(error).endswith((".", "?"))
    else:
        assert result.table["probability"].sum() == pytest.approx(1)


@pytest.mark.parametrize("route", ['Open 4", RIVER 3in', "open4;river 3 inches,", " open  4.0 ,river3. "])
def test_a_route_as_people_type_it(route):
    assert m.cross("shield", route, method="exact").chance("crossed") == pytest.approx(2 / 3)

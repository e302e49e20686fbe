"""Reading parsed JSON as typed state."""

from typing import Literal

import pytest

from matchwits.app.core.state import read_as

Answers = tuple[Literal["yes", "no"], ...]


def test_a_list_is_read_as_a_tuple_of_allowed_words():
    assert read_as(Answers, ["no", "yes"]) == ("no", "yes")
    assert read_as(list[int], [1, 2]) == [1, 2]


@pytest.mark.parametrize(
    ("kind", "value"),
    [(Answers, ["maybe"]), (Answers, [["no"]]), (Answers, "no"), (tuple[int, str], [1, 2])],
)
def test_anything_else_is_refused(kind, value):
    with pytest.raises(TypeError):
        read_as(kind, value)

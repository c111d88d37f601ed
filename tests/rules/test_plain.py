import json
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal

import pytest

from rules.plain import ShapeError, from_plain, to_plain


class Size(Enum):
    TINY = "tiny"


@dataclass
class Limb:
    size: Size
    side: Literal["left", "right"] = "left"


@dataclass
class Body:
    limbs: dict[str, Limb]
    at: tuple[float, float] = (0.0, 0.0)
    names: list[str] = field(default_factory=list)
    spare: "Body | None" = None


def test_nested_dataclasses_survive_json():
    body = Body({"a": Limb(Size.TINY, "right")}, (1.5, 2), ["x"], Body({}))
    assert from_plain(Body, json.loads(json.dumps(to_plain(body)))) == body


def test_a_set_is_not_plain_data():
    with pytest.raises(TypeError, match="set is not plain data"):
        to_plain(Body({}, names={"x"}))


@pytest.mark.parametrize(
    "data",
    [[], {}, {"limbs": {}, "legs": 2}, {"limbs": {"a": {"size": "vast"}}}, {"limbs": {}, "at": [1]}, {"limbs": []}],
)
def test_data_of_another_shape_is_refused(data):
    with pytest.raises(ShapeError):
        from_plain(Body, data)

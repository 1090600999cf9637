from random import Random

import jsonpatch
from msgspec import Struct

from projections.showing.patch import patch_between
from service.rules.testing import as_json


class Pair(Struct, frozen=True):
    left: object
    right: object


def anything(rng, depth=0):
    def some():
        return [anything(rng, depth + 1) for _ in range(rng.randint(0, 4))]

    match rng.randrange(4) if depth < 3 else 0:
        case 0:
            return rng.choice([None, 2, 3, "a", "b"])
        case 1:
            return tuple(some())
        case 2:
            return {rng.choice(["a", "b", "a/b", "~1", "", "0"]): value for value in some()}
    return Pair(anything(rng, depth + 1), anything(rng, depth + 1))


def test_a_patch_turns_any_value_into_any_other():
    rng = Random(1)
    for _ in range(3000):
        before, after = Pair(anything(rng), 2), Pair(anything(rng), 2)

        assert jsonpatch.apply_patch(as_json(before), as_json(patch_between(before, after))) == as_json(after)


def test_a_patch_says_no_more_than_what_changed():
    before, after = Pair({"hp": 9, "luck": 1}, ("a", "b", "c")), Pair({"hp": 5, "luck": 1}, ("a", "c"))

    assert as_json(patch_between(before, after)) == [
        {"op": "replace", "path": "/left/hp", "value": 5},
        {"op": "remove", "path": "/right/1"},
    ]


def test_a_queue_that_moves_up_is_not_written_out_again():
    assert as_json(patch_between(("a", "b", "c"), ("b", "c", "d"))) == [
        {"op": "remove", "path": "/0"},
        {"op": "add", "path": "/2", "value": "d"},
    ]

from collections import Counter

from events.dice import die

SEED = bytes(range(32))


def test_every_face_comes_up_about_as_often():
    faces = Counter(die(SEED, number, None, "pool", index) for number in range(1, 2001) for index in range(6))

    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    # The 99.9th percentile of chi-square on five degrees of freedom.
    assert sum((count - 2000) ** 2 / 2000 for count in faces.values()) < 20.5


def test_each_input_changes_the_dice():
    def roll(seed=SEED, number=1, nonce=None, label="pool"):
        return tuple(die(seed, number, nonce, label, index) for index in range(20))

    assert roll() == roll()
    assert len({roll(), roll(seed=bytes(32)), roll(number=2), roll(nonce="x"), roll(label="defence")}) == 5


def test_a_die_with_many_sides_is_not_biased_to_its_low_faces():
    # Without rejection, the lowest third of these faces would come up half of the time.
    sides = 3 * 2**30
    low = sum(die(SEED, number, None, "pick", 0, sides) <= 2**30 for number in range(3000))

    assert 900 < low < 1100

"""Random rulings ship in `service.rules.testing`."""

from service.rules.testing.rulings import make_random_ruling, random_ruling

__all__ = ["make_random_ruling", "random_ruling"]

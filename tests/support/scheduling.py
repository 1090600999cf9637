"""How the files of tests are shared out among pytest's workers."""

from xdist.scheduler import LoadFileScheduling

# These share one worker, so that one browser and its loaded pages serve them all.
IN_A_BROWSER = (
    "tests/api/console/",
    "tests/api/openapi/test_reference_page.py",
    "tests/scenarios/test_wheel.py",
)
# Few tests, but long ones. Left to the end, they would keep one worker busy while the others had nothing to do.
LONG = (
    "tests/faults/",
    "tests/service/store/",
    "tests/deploy/",
    "tests/docs/",
    "tests/scenarios/",
    "tests/compatibility/",
    "tests/service/",
    "tests/api/",
    "tests/rulesets/test_",
)


class Scheduling(LoadFileScheduling):
    def _split_scope(self, nodeid):
        return "browser" if nodeid.startswith(IN_A_BROWSER) else super()._split_scope(nodeid)


def place_of(test):
    """Where a test comes in the run. Those of one file stay together and in their order."""
    starts = (IN_A_BROWSER, *LONG, "")
    return next(place for place, start in enumerate(starts) if test.nodeid.startswith(start))

"""`@rule("C13")` names the rules that a test holds to."""

import pytest

rule = pytest.mark.rule

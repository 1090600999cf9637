"""The first release's path to `service.rules.common`, kept for rulesets that import it."""

from service.rules.common import RULES, as_given, changed_content, changed_settings, no_events

__all__ = ["RULES", "as_given", "changed_content", "changed_settings", "no_events"]

"""What a member might do now. The referee drops whatever the rules refuse."""

from collections import Counter
from collections.abc import Iterator

from projections.chronicle.state import ChronicleTable
from projections.chronicle.wording import LONGEST_LABEL, clipped
from projections.views import Viewer
from service.rules.chronicle.offers.heroes import hero_offers
from service.rules.chronicle.offers.running import enemy_offers, game_offers, gm_offers
from service.rules.chronicle.offers.targets import called
from service.rules.offers import Offer


def offers(table: ChronicleTable, viewer: Viewer, character: str | None) -> Iterator[Offer]:
    seen: Counter[str] = Counter()
    for offer in _offers(table, viewer, character):
        label = clipped(offer.label, LONGEST_LABEL - len(" (999)"))
        seen[label] += 1
        yield offer._replace(label=label if seen[label] == 1 else f"{label} ({seen[label]})")


def _offers(table: ChronicleTable, viewer: Viewer, character: str | None) -> Iterator[Offer]:
    if character is None:
        yield from game_offers(table) if viewer.is_gm else ()
    elif character in table.enemies:
        yield from enemy_offers(table, table.enemies[character])
    elif not (hero := table.heroes[character]).down:
        # Whoever plays several heroes has them all in one list.
        several = sum(viewer.member in table.answerers(one.owner) for one in table.heroes.values()) > 1
        prefix = f"{called(table)[hero.id]}: " if several else ""
        yield from (offer._replace(label=prefix + offer.label) for offer in hero_offers(table, hero))
        if viewer.is_gm and viewer.member not in table.answerers(hero.owner):
            yield from gm_offers(table, hero)

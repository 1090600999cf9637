"""`chronicler verify`."""

import asyncio
import io
import re
import sys
from collections.abc import Iterator
from functools import partial
from tempfile import SpooledTemporaryFile

import click

from api.cli.progress import progress_bar
from events.words import Role
from projections.prose import counted, listed
from service.audit.audit import Audit, NotForThisExport
from service.audit.format import BadExport, Flaw
from service.audit.receipts import Claim, claim_in, keys_in
from service.audit.unpacking import unpacked

STORY_IN_MEMORY = 4 * 1024 * 1024


def _hashes(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> tuple[str, ...]:
    hashes = tuple(one.strip().lower() for one in given)
    if not all(re.fullmatch(r"[0-9a-f]{16,64}", one) for one in hashes):
        raise click.BadParameter("Give an act's `hash`, or at least its first 16 digits.")
    return hashes


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--noted", metavar="HASH", multiple=True, callback=_hashes, help="An act's hash that you noted in play.")
@click.option("--receipt", "receipts", metavar="JWS", multiple=True, help="A receipt from the host, or its JSON.")
@click.option("--keys", type=click.File("rb"), help="The host's /.well-known/jwks.json, for --receipt.")
@click.option("--rules", is_flag=True, help="Play every act again by the rules. Takes a GM's export.")
@click.option("--story", is_flag=True, help="As --rules, and also tell each act from its events.")
@click.option("--strict", is_flag=True, help="Fail on a scrubbed act, or on a die or an act left unchecked.")
def verify(
    file: io.BufferedReader,
    noted: tuple[str, ...],
    receipts: tuple[str, ...],
    keys: io.BufferedReader | None,
    rules: bool,
    story: bool,
    strict: bool,
) -> None:
    """Check an export: its hash chain, what its lines show, and its dice.

    FILE is a GM's, a player's or a spectator's export, plain or gzipped; - is standard input. It needs no server
    or database. Exits with 0 if the export holds, else with 1 and the first bad act.

    Anyone can make up a whole history that holds. With --noted or --receipt, it must also be the history that you saw.
    """
    if bool(receipts) != bool(keys):
        raise click.UsageError("--receipt and --keys come together.")
    with SpooledTemporaryFile(STORY_IN_MEMORY, "w+", encoding="utf-8") as told:
        try:
            audit = Audit(unpacked(file), noted, _claims(receipts, keys), rules=rules or story)
            with progress_bar() as show:
                asyncio.run(audit.run(partial(show, "Checking"), told if story else None))
        except NotForThisExport as mistake:
            raise click.UsageError(f"{mistake} Leave out --rules and --story.") from None
        except (BadExport, Flaw) as fault:
            click.echo(f"FAILED. {_printable(str(fault))}")
            sys.exit(1)
        gaps = list(audit.gaps()) if strict else []
        click.echo("\n".join(_report(audit, gaps)))
        told.seek(0)
        for line in told:
            click.echo(_printable(line.removesuffix("\n")))
    sys.exit(1 if gaps else 0)


def _claims(receipts: tuple[str, ...], keys: io.BufferedReader | None) -> list[Claim]:
    known = keys_in(keys.read()) if keys else []
    return [claim_in(receipt.strip(), known) for receipt in receipts]


def _report(audit: Audit, gaps: list[str]) -> Iterator[str]:
    verification, rules = audit.verification, audit.rules
    header, dice = verification.header, verification.dice
    whose = "GM" if header.view is Role.GM else header.view
    amounts = [f"the chain of {counted(verification.acts, 'act')}", f"{dice.checked:,} of {dice.total:,} dice"]
    amounts += [f"{rules.checked:,} of {verification.acts:,} acts by the rules"] if rules else []
    verdict = f"--strict does not allow {listed(gaps)}." if gaps else f"This {whose}'s export holds."
    yield f"{'FAILED' if gaps else 'OK'}. Checked {listed(amounts)}. {verdict}"
    yield f"  Acts:      {verification.acts:,}, chained, and shown as they were hashed"
    yield f"  Last hash: {header.hash}"
    for title, number in (("Noted:", audit.noted_up_to), ("Receipt:", audit.signed_up_to)):
        if number:
            but = ", but for what was scrubbed after that" if audit.scrubbed_since(number) else ""
            yield f"  {title:10} unchanged up to act {number}{but}"
    yield f"  Dice:      {dice.checked:,} checked against revealed seeds"
    if rules:
        yield f"  Rules:     {counted(rules.checked, 'act')} admitted and decided again"
    if scrubbed := list(verification.scrubs.vouched_by):
        yield f"  Scrubbed:  {'act' if len(scrubbed) == 1 else 'acts'} {', '.join(map(str, scrubbed))}"
    yield "Not checked:"
    for amount, one, many, why in (
        (dice.live, "die", "dice", "whose seed was still live at the export: play `rotate_seeds`, and export again"),
        *(
            (
                kept.dice,
                "die",
                "dice",
                f"whose seed was still live at the {kept.cause} in act {kept.act}, and kept back",
            )
            for kept in dice.kept_back
        ),
        (dice.secret, "die", "dice", "rolled in secret, which only the GM's export can check"),
        (dice.entered, "die", "dice", "rolled by hand and entered"),
        (verification.hidden_acts, "act", "acts", "played in secret, of which only the place in the chain is known"),
        (len(scrubbed), "act", "acts", "scrubbed, for which no hash or receipt from before the erasure vouches"),
        *((amount, "act", "acts", why) for why, amount in (rules.unchecked.items() if rules else ())),
    ):
        if amount:
            yield f"  {amount:,} {one if amount == 1 else many} {why}"
    if header.view is not Role.GM:
        yield "  the sealed part of any act, which only the GM's export holds"
    unruled = "" if rules else "whether the rules were followed; "
    yield f"  {unruled}the header's names; `text`, beyond a checksum that a forger could redo"


def _printable(text: str) -> str:
    """A message can quote the file, which must not get to write escape codes to the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)

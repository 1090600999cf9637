"""`chronicler verify`."""

import asyncio
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile

import click
from joserfc.jwk import OKPKey

from api.cli.progress import progress_bar
from events.words import Role
from projections.prose import acts_in_words, counted, listed
from service.audit.audit import Audit, NotForThisExport
from service.audit.format import BadExport, Flaw
from service.audit.receipts import Unreadable, claim_in, keys_in, receipts_in
from service.audit.unpacking import unpacked
from service.audit.verifying import Verification

STORY_IN_MEMORY = 4 * 1024 * 1024
LONGEST_RECEIPTS = 4 * 1024 * 1024
FATES = {"amended": "Amended", "undone": "Undone", "moot": "No longer needed", "restated": "Worked out again"}


def _hashes(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> tuple[str, ...]:
    hashes = tuple(one.strip().lower() for one in given)
    if not all(re.fullmatch(r"[0-9a-f]{16,64}", one) for one in hashes):
        raise click.BadParameter("Give an act's `hash`, or at least its first 16 digits.")
    return hashes


def _receipts(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> list[str]:
    receipts = []
    for one in given:
        held = os.fsencode(one)
        with suppress(OSError, ValueError), Path(one).open("rb") as file:
            held = file.read(LONGEST_RECEIPTS)
        try:
            receipts += receipts_in(held)
        except Unreadable as mistake:
            raise click.BadParameter(_printable(str(mistake))) from None
    return receipts


def _keys(context: click.Context, parameter: click.Parameter, file: io.BufferedReader | None) -> list[OKPKey] | None:
    try:
        return keys_in(file.read()) if file else None
    except Unreadable as mistake:
        raise click.BadParameter(_printable(str(mistake))) from None


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--noted", metavar="HASH", multiple=True, callback=_hashes, help="An act's hash that you noted in play.")
@click.option("--receipt", "receipts", metavar="FILE|JWS", multiple=True, callback=_receipts, help="A host's receipt.")
@click.option("--keys", type=click.File("rb"), callback=_keys, help="The host's /.well-known/jwks.json, for --receipt.")
@click.option("--rules", is_flag=True, help="Play every act again by the rules. Takes a GM's export.")
@click.option("--story", is_flag=True, help="Tell each act from its events. On a GM's export, also --rules.")
@click.option("--strict", is_flag=True, help="Fail on a scrubbed act, or on a die or an act left unchecked.")
def verify(
    file: io.BufferedReader,
    noted: tuple[str, ...],
    receipts: list[str],
    keys: list[OKPKey] | None,
    rules: bool,
    story: bool,
    strict: bool,
) -> None:
    """Check an export: its hash chain, what its lines show, and its dice.

    FILE is a GM's, a player's or a spectator's export, plain or gzipped; - is standard input. It needs no server
    or database. Exits with 0 if the export holds, with 1 and the first bad act if it does not, and with 2 if
    the options are wrong.

    Anyone can make up a whole history that holds. With --noted or --receipt, it must also be the history that you saw.
    """
    if bool(receipts) != (keys is not None):
        raise click.UsageError("--receipt and --keys come together.")
    with SpooledTemporaryFile(STORY_IN_MEMORY, "w+", encoding="utf-8") as told:
        try:
            claims = [claim_in(receipt, keys or ()) for receipt in receipts]
            audit = Audit(unpacked(file), noted, claims, rules=rules)
            with progress_bar() as show:
                asyncio.run(audit.run(partial(show, "Checking"), told if story else None))
        except NotForThisExport as mistake:
            raise click.UsageError(f"{mistake} Leave out --rules.") from None
        except (BadExport, Flaw) as fault:
            click.echo(f"FAILED. {_printable(str(fault))}")
            sys.exit(1)
        gaps = list(audit.gaps()) if strict else []
        click.echo("\n".join(_report(audit, gaps)))
        told.seek(0)
        for line in told:
            click.echo(_printable(line.removesuffix("\n")))
    sys.exit(1 if gaps else 0)


def _report(audit: Audit, gaps: list[str]) -> Iterator[str]:
    verification, rules = audit.verification, audit.rules
    header, dice = verification.header, verification.dice
    whose = "GM" if header.view is Role.GM else header.view
    no_die = dice.total and not dice.checked
    amounts = [f"the chain of {counted(verification.acts, 'act')}"]
    amounts += [] if no_die else [f"{dice.checked:,} of {dice.total:,} dice"]
    amounts += [f"{rules.checked:,} of {verification.acts:,} acts by the rules"] if rules else []
    verdict = f"--strict does not allow {listed(gaps)}." if gaps else f"This {whose}'s export holds."
    checked = f"No die could be checked (0 of {dice.total:,}), only" if no_die else "Checked"
    yield f"{'FAILED' if gaps else 'OK'}. {checked} {listed(amounts)}. {verdict}"
    yield f"  Acts:      {verification.acts:,}, chained, and shown as they were hashed"
    yield f"  Last hash: {header.hash}"
    for title, number in (("Noted:", audit.noted_up_to), ("Receipt:", audit.signed_up_to)):
        if number:
            but = ", but for what was scrubbed after that" if audit.scrubbed_since(number) else ""
            yield f"  {title:10} unchanged up to act {number}{but}"
    yield f"  Dice:      {dice.checked:,} checked against revealed seeds"
    if rules:
        yield f"  Rules:     {counted(rules.checked, 'act')} admitted and decided again"
    yield from _rulings(verification)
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


def _rulings(verification: Verification) -> Iterator[str]:
    rulings, dice, member = verification.rulings, verification.dice, verification.header.member
    if not rulings.made:
        yield "  Rulings:   none"
        return
    yield f"  Rulings:   {len(rulings.made):,}, in {acts_in_words(rulings.made)}"
    name = next((one.name for one in verification.header.people if one.id == member), None)
    who = f"{name} ({member})" if name else member
    for title, acts in (
        *((title, rulings.changed[status]) for status, title in FATES.items()),
        ("Inserted by", rulings.insertions),
        (f"Changed, of those that {who} played", rulings.changed_of[member] if member else []),
    ):
        if acts:
            yield f"    {_printable(title)}: {acts_in_words(acts)}"
    for title, amounts in (
        ("Dice that a ruling drew, which a GM can see beforehand", dice.ruled),
        ("Faces of physical dice that a ruling replaced or added", dice.entered_by_rulings),
    ):
        if amounts:
            yield f"    {title}: {amounts.total():,}, at {acts_in_words(sorted(amounts))}"


def _printable(text: str) -> str:
    """A message can quote the file, which must not get to write escape codes to the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)

"""`chronicler verify`."""

import io
import re
import sys
from collections.abc import Iterator

import click

from api.cli.progress import progress_bar
from events.words import Role
from service.audit.format import BadExport
from service.audit.verifying import Checked, Verification


def _hashes(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> tuple[str, ...]:
    hashes = tuple(one.strip().lower() for one in given)
    if not all(re.fullmatch(r"[0-9a-f]{16,64}", one) for one in hashes):
        raise click.BadParameter("Give an act's `hash`, or at least its first 16 digits.")
    return hashes


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--noted", metavar="HASH", multiple=True, callback=_hashes, help="An act's hash that you noted in play.")
def verify(file: io.BufferedReader, noted: tuple[str, ...]) -> None:
    """Check an export: its hash chain, what its lines show, and its dice.

    FILE is a GM's, a player's or a spectator's export, or - for standard input. It needs no server or database.
    Exits with 0 if the export holds, else with 1 and the first bad act.

    Anyone can make up a whole history that holds. With --noted, it must also be the history that you saw.
    """
    verification, found = Verification(file), {}
    try:
        with progress_bar() as show:
            for item in verification:
                if isinstance(item, Checked):
                    show("Checking", item.number, verification.header.acts)
                    found.update({one: item.number for one in noted if item.link.hash.hex().startswith(one)})
    except BadExport as fault:
        click.echo(f"FAILED. {_printable(fault.detail)}")
        sys.exit(1)
    if missing := [one for one in noted if one not in found]:
        click.echo(f"FAILED. No act has the hash {missing[0]}: this is another history, or ends before that act.")
        sys.exit(1)
    click.echo("\n".join(_report(verification, max(found.values(), default=0))))


def _report(verification: Verification, noted: int) -> Iterator[str]:
    header, dice = verification.header, verification.dice
    whose = "GM" if header.view is Role.GM else header.view
    yield f"OK. This {whose}'s export holds."
    yield f"  Acts:      {verification.acts:,}, chained, and shown as they were hashed"
    yield f"  Last hash: {header.hash}"
    if noted:
        yield f"  Noted:     unchanged up to act {noted}"
    yield f"  Dice:      {dice.checked:,} checked against revealed seeds"
    yield "Not checked:"
    for amount, one, many, why in (
        (dice.unrevealed, "die", "dice", "whose seed was still live at the export, or at a fork, import or restore"),
        (dice.secret, "die", "dice", "rolled in secret, which only the GM's export can check"),
        (dice.entered, "die", "dice", "rolled by hand and entered"),
        (verification.hidden_acts, "act", "acts", "played in secret, of which only the place in the chain is known"),
    ):
        if amount:
            yield f"  {amount:,} {one if amount == 1 else many} {why}"
    if header.view is not Role.GM:
        yield "  the sealed part of any act, which only the GM's export holds"
    yield "  whether the rules were followed; the header's names; `text`, beyond a checksum that a forger could redo"


def _printable(text: str) -> str:
    """A message can quote the file, which must not get to write escape codes to the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)

"""Verifying an export in a process of its own, so that another core can store it meanwhile.

It reads the file from standard input, and writes `Finding`s, each after its length.
"""

import io
import sys
from collections.abc import Iterator
from struct import Struct as Layout

import msgspec
from msgspec import Struct

from service.audit.format import BadExport, ExportHeader
from service.audit.verifying import Checked, Verification

LENGTH = Layout(">Q")
FINDING_BYTES = 64 * 1024


class Finding(Struct, frozen=True):
    """The next acts. The last finding has either a fault, or the header of a file that holds."""

    acts: list[Checked]
    fault: tuple[int, int | None, str] | None = None
    holds: ExportHeader | None = None


def findings_in(file: io.BufferedReader) -> Iterator[Finding]:
    verification = Verification(file)
    acts: list[Checked] = []
    size = 0
    try:
        for item in verification:
            if isinstance(item, Checked):
                acts.append(item)
                size += len(item.link.open) + len(item.link.sealed)
                if size > FINDING_BYTES:
                    yield Finding(acts)
                    acts, size = [], 0
    except BadExport as fault:
        yield Finding(acts, fault=(fault.line, fault.act, fault.problem))
    else:
        yield Finding(acts, holds=verification.header)


if __name__ == "__main__":
    for finding in findings_in(io.BufferedReader(io.FileIO(sys.stdin.fileno()), FINDING_BYTES)):
        packed = msgspec.msgpack.encode(finding)
        sys.stdout.buffer.writelines((LENGTH.pack(len(packed)), packed))

"""Where a worker writes an answer: held back while it is small, then sent on in pieces."""

import io
import re
from collections.abc import Callable
from typing import Any

from ontoloom.sparql.failures import CostlyQuery
from ontoloom.sparql.formats import Format, Kind
from ontoloom.sparql.jobs import MIB, Answer, Job
from ontoloom.sparql.syntax import has_unjoined_patterns
from ontoloom.spreadsheets import FORMULA_STARTS

PIECE_BYTES = 1 * MIB

# A carriage return without quotation marks ends a row.
_FORMULA_START = re.compile(rb'(?:^|,)(?:"|(?!\r))[%b]' % re.escape("".join(FORMULA_STARTS).encode()), re.MULTILINE)
_CSV_CELL = re.compile(rb'"(?:[^"]++|"")*+"|[^,\r\n]++')
_NUMBER = re.compile(rb"[+-](?:\d++\.?\d*+|\.\d++)(?:[eE][+-]?\d++)?")


class AnswerWriter(io.BytesIO):
    """A cross product is held back to the end, so that it gets a refusal and not the start of an answer."""

    def __init__(self, job: Job, kind: Kind, format: Format, send: Callable[[Answer], None]) -> None:
        super().__init__()
        self._job, self._kind, self._format, self._send = job, kind, format, send
        self._is_streamed: bool | None = None  # not yet decided
        self.sent = 0

    def write(self, chunk: Any, /) -> int:
        size = self.tell() + len(chunk)
        if size > PIECE_BYTES and self._is_streamed is None:
            self._is_streamed = self._job.max_streamed_bytes > 0 and not has_unjoined_patterns(self._job.query)
        limit = self._job.max_streamed_bytes if self._is_streamed else self._job.max_answer_bytes
        if self.sent + size > limit:
            hint = "Check that its patterns share variables, page" if has_unjoined_patterns(self._job.query) else "Page"
            raise CostlyQuery(
                f"The answer is larger than {limit / MIB:g} MiB. "
                f"{hint} it with LIMIT and OFFSET, or use `kg export` for the whole graph."
            )
        super().write(chunk)
        if self._is_streamed and size > PIECE_BYTES and (self._format.name != "csv" or b"\n" in bytes(chunk)):
            self._send_piece()
        return len(chunk)

    def rest(self) -> Answer:
        return self._piece(self.getvalue(), is_last=True)

    def _send_piece(self) -> None:
        held = self.getvalue()
        end = _end_of_whole_rows(held) if self._format.name == "csv" else len(held)
        if end:
            self.sent += end
            self._send(self._piece(held[:end], is_last=False))
            self.seek(0)
            self.truncate()
            super().write(held[end:])

    def _piece(self, body: bytes, *, is_last: bool) -> Answer:
        body = _defuse_formulas(body) if self._format.name == "csv" else body
        return Answer(self._kind, self._format.media_type, body, is_last)


def _end_of_whole_rows(table: bytes) -> int:
    """After the last line break that is not within quotation marks."""
    end = table.rfind(b"\n")
    while end > 0 and table.count(b'"', 0, end) % 2:
        end = table.rfind(b"\n", 0, table.rfind(b'"', 0, end))
    return end + 1


def _defuse_formulas(table: bytes) -> bytes:
    """Put an apostrophe before each CSV cell that a spreadsheet would run as a formula."""

    def defuse(found: re.Match[bytes]) -> bytes:
        cell = found[0]
        if not _FORMULA_START.match(cell) or _NUMBER.fullmatch(cell):
            return cell
        return b"\"'" + cell[1:] if cell.startswith(b'"') else b"'" + cell

    return _CSV_CELL.sub(defuse, table) if _FORMULA_START.search(table) else table

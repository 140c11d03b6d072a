"""`ask`: the answers that a project's graph has to a question in plain words."""

import json
import threading
from pathlib import Path

from kg import folder as layout
from kg.asking.definitions import define
from kg.asking.index import Index
from kg.asking.roles import Reader
from kg.records import Replies, Reply
from kg.settings import checked_language
from ontoloom.extractors.questions.parsing import Unanswerable, read_question

# spaCy's pipelines and our caches are shared, and the work holds the interpreter's lock anyway.
_ONE_AT_A_TIME = threading.Lock()
_MOST_READERS = 4
_readers: dict[tuple[Path, str], Reader] = {}


def ask(folder: layout.Folder, question: str, lang: str | None, limit: int) -> Replies:
    code, replies = checked_language(lang), Replies()
    try:
        with _ONE_AT_A_TIME:
            found = folder.read(lambda snapshot: _answers(snapshot, question, code))
    except Unanswerable as refusal:
        replies.reason = str(refusal)
        return replies
    best: dict[str, Reply] = {}
    for reply in sorted(found, key=lambda reply: -reply.score):
        best.setdefault(reply.answer.casefold(), reply)
    replies += list(best.values())[:limit]
    replies.reason = "" if replies else "The documents do not say."
    return replies


def _answers(snapshot: Path, text: str, code: str | None) -> list[Reply]:
    summary = json.loads((snapshot / layout.SUMMARY).read_bytes())
    question = read_question(text, [one for one in summary["languages"] if code in (None, one)])
    reader = _reader(snapshot, question.code)
    found = [reply for one in question.readings for reply in (*define(one, reader.index), *reader.answers(one))]
    if not found and "frames" not in summary["stages"]:
        raise Unanswerable("The project was built without the frames stage. Run `kg build --only all`.")
    return found


def _reader(snapshot: Path, code: str) -> Reader:
    """Those of replaced snapshots are dropped: they would keep removed text in memory, and deleted files open."""
    if (snapshot, code) not in _readers:
        for key in list(_readers):
            if not key[0].exists() or len(_readers) >= _MOST_READERS:
                del _readers[key]
        _readers[snapshot, code] = Reader(Index(snapshot, code))
    return _readers[snapshot, code]

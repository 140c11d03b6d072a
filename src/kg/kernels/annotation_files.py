"""The JSON of `kg annotate`, after someone has corrected it in an editor."""

import json
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from ontoloom.errors import DocumentError, UsageError
from ontoloom.extractors.kernels.roles import FrameUse
from ontoloom.extractors.kernels.sentences import Token, ancestry

Json = dict[str, Any]
_FORM = "Give the JSON that `kg annotate` writes."


class Annotated(NamedTuple):
    use: FrameUse
    roles: list[Json]
    """The file's own record of each span."""
    place: str


def parse_json(text: str) -> Json:
    try:
        annotation = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise DocumentError(
            f"Line {error.lineno}, column {error.colno}: this is not JSON ({error.msg}). {_FORM}"
        ) from None
    except RecursionError:
        raise DocumentError(f"It is nested too deeply. {_FORM}") from None
    if not isinstance(annotation, dict):
        raise DocumentError(f'It has no "sentences". {_FORM}')
    return annotation


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    if len(record := dict(pairs)) < len(pairs):
        repeated = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise DocumentError(f'One record has "{repeated}" twice. Delete the one that is wrong.')
    return record


def frame_uses(annotation: Json) -> list[Annotated]:
    """A role with no name is read as the empty string."""
    found: list[Annotated] = []
    place = "The file"
    try:
        for number, sentence in enumerate(annotation["sentences"], 1):
            place = f"Sentence {number}"
            found += _of_sentence(sentence, place)
    except KeyError as error:
        raise DocumentError(f'{place} lacks a field "{error.args[0]}". {_FORM}') from None
    except (TypeError, AttributeError):
        raise DocumentError(f"{place} has a field of the wrong type. {_FORM}") from None
    except UsageError as error:
        raise DocumentError(f"{place}: {error}") from None
    return found


def _of_sentence(sentence: Json, place: str) -> Iterator[Annotated]:
    tokens = [
        Token._make([*(token[field].strip() for field in ("text", "lemma", "pos", "relation")), token["head"]])
        for token in sentence["tokens"]
    ]
    frames = [frame for frame in sentence["frames"] if frame["roles"]]
    for word in range(len(tokens) if frames else 0):
        ancestry(tokens, word)  # refuses heads that form no tree
    for frame in frames:
        spans = [_words(sentence, role) for role in frame["roles"]]
        names = [(role.get("role") or "").strip() for role in frame["roles"]]
        if not (name := frame["frame"].strip()):
            raise UsageError("a frame has no name. Give it one, or delete it.")
        use = FrameUse(tokens, name, list(range(*_words(sentence, frame["target"]))), spans, names)
        yield Annotated(use, frame["roles"], place)


def _words(sentence: Json, stretch: Json) -> tuple[int, int]:
    """The words that a stretch covers. It needs its text or its offsets, and if it has both they must agree."""
    starts, ends = ([token[edge] for token in sentence["tokens"]] for edge in ("start", "end"))

    def between(start: int, end: int) -> str:
        return _bare(sentence["text"][start - sentence["start"] : end - sentence["start"]])

    text = _bare(stretch.get("text") or "")
    if stretch.get("start") is None or stretch.get("end") is None:
        matches = [
            (first, last + 1)
            for first, start in enumerate(starts)
            if text.startswith(between(start, ends[first]))
            for last in range(first, min(first + len(text), len(ends)))
            if between(start, ends[last]) == text
        ]
        if len(matches) != 1:
            fault = f"occurs {len(matches)} times in it" if matches else "is no run of its words"
            raise UsageError(f'{stretch.get("text") or ""!r} {fault}. Correct the text, or give "start" and "end".')
        return matches[0]
    start, end = stretch["start"], stretch["end"]
    first, after = bisect_right(ends, start), bisect_left(starts, end)
    if not sentence["start"] <= start < end <= sentence["end"] or first >= after:
        raise UsageError(
            f"offsets {start} to {end} mark no words of it. Correct them, or delete them and keep the text."
        )
    if text and text != between(start, end):
        raise UsageError(
            f"the text {stretch['text']!r} is not what stands at offsets {start} to {end}. "
            'Delete "start" and "end" to go by the text, or "text" to go by the offsets.'
        )
    return first, after


def _bare(text: str) -> str:
    """Without what an editor or a typist changes unawares."""
    return "".join(text.casefold().replace("’", "'").split())

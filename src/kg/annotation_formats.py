"""What `annotate` gives, as CoNLL-U Plus and as a web page."""

from collections.abc import Iterator
from html import escape
from typing import Any

Json = dict[str, Any]

_COLUMNS = "ID FORM LEMMA UPOS HEAD DEPREL MISC KG:SYNSET KG:FRAME KG:ROLES KG:PREDICATE KG:ARGUMENTS"
_STYLE = """
:root { color-scheme: light dark; font: 17px/1.7 system-ui, sans-serif }
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem }
section { border-top: 1px solid #8884; padding: .4rem 0 }
p { margin: .4rem 0 }
.frame { margin-left: 1.5rem; font-size: .9em }
mark { color: inherit; background: #3b82f630; border-radius: 3px; padding: 0 .2em }
mark.target { background: #f59e0b50; font-weight: 600 }
small { opacity: .75; margin-left: .3em }
"""


def as_conllu(annotation: Json) -> str:
    """KG:FRAME stands on a frame's target. KG:ROLES lists, for each role that a word is in, "target's ID:role".

    KG:PREDICATE and KG:ARGUMENTS do the same for the PropBank-style view.
    """
    lines = [f"# global.columns = {_COLUMNS}"]
    for number, sentence in enumerate(annotation["sentences"], 1):
        lines += [f"# sent_id = {number}", f"# text = {' '.join(sentence['text'].split())}", *_rows(sentence), ""]
    return "\n".join(lines) + "\n"


def _rows(sentence: Json) -> Iterator[str]:
    tokens = sentence["tokens"]
    ids = {token["start"]: number for number, token in enumerate(tokens, 1)}
    for number, token in enumerate(tokens, 1):
        frames = _event_cells(token["start"], sentence["frames"], "frame", ids)
        predicates = _event_cells(token["start"], sentence["predicates"], "predicate", ids)
        head, relation = (0, "root") if token["head"] is None else (token["head"] + 1, token["relation"])
        misc = "SpaceAfter=No|" * (token["end"] in ids) + f"TokenRange={token['start']}:{token['end']}"
        cells = (token["text"], token["lemma"], token["pos"], str(head), relation, misc, _sense(token))
        yield "\t".join(cell or "_" for cell in (str(number), *cells, *frames, *predicates))


def _sense(token: Json) -> str:
    """Its synset, or the label of the user's own that a trained file gave it."""
    return "_".join((token["synset"] or token.get("sense", "")).split())


def _event_cells(offset: int, events: list[Json], kind: str, ids: dict[int, int]) -> tuple[str, str]:
    """What the word at `offset` evokes, and the roles that it is in."""
    evoked = [
        ":".join(filter(None, (event[kind].replace(" ", "_"), event["modality"])))
        for event in events
        if event["target"]["start"] == offset
    ]
    roles = [
        f"{ids[event['target']['start']]}:{role['role']}"
        for event in events
        for role in event["roles"]
        if role["start"] <= offset < role["end"]
    ]
    return "|".join(evoked), "|".join(roles)


def as_html(annotation: Json) -> str:
    sections = "".join(map(_section, annotation["sentences"]))
    return (
        f'<!doctype html>\n<html lang="{annotation["language"]}">\n<meta charset="utf-8">\n'
        f'<meta name="viewport" content="width=device-width">\n<title>Annotated text</title>\n<style>{_STYLE}</style>\n'
        f"<body>\n{sections}</body>\n</html>\n"
    )


def _section(sentence: Json) -> str:
    words, at = [], sentence["start"]
    for token in sentence["tokens"]:
        about = escape(" ".join(filter(None, (token["lemma"], token["pos"], _sense(token)))))
        words.append(" " * (token["start"] > at) + f'<span title="{about}">{escape(token["text"])}</span>')
        at = token["end"]
    unframed = [predicate for predicate in sentence["predicates"] if not predicate["frame"] and predicate["roles"]]
    frames = "".join(map(_frame, sorted(sentence["frames"] + unframed, key=lambda event: event["target"]["start"])))
    return f"<section><p>{''.join(words)}</p>{frames}</section>\n"


def _frame(frame: Json) -> str:
    marks = [
        (role["start"], f"<mark>{escape(role['text'])}<small>{escape(role['role'])}</small></mark>")
        for role in frame["roles"]
    ]
    marks.append((frame["target"]["start"], f'<mark class="target">{escape(frame["target"]["text"])}</mark>'))
    modality = f" <em>({frame['modality'].lower()})</em>" if frame["modality"] else ""
    name = escape(frame["frame"] or frame["predicate"])
    return f'<p class="frame"><b>{name}</b>{modality}: {" ".join(mark for _, mark in sorted(marks))}</p>'

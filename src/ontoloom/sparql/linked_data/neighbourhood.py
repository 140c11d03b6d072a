"""The layout of a small drawing: parents above, children below, and other neighbours at the sides."""

from typing import NamedTuple

from ontoloom.sparql.linked_data.resources import Edge, Resource

WIDTH, _BOX_HEIGHT, _ROW_GAP, _SIDE_STEP = 720, 28, 66, 38
_IN_A_ROW, _AT_A_SIDE = 4, 4
_LETTER_WIDTH, _BOLD_WIDTH, _MOST_LETTERS = 7.0, 8.3, 22


class Box(NamedTuple):
    resource: Resource
    text: str
    x: int
    y: int
    width: int


class Line(NamedTuple):
    path: str
    label: str
    x: int
    y: int
    is_loose: bool
    """For a likeness, which has no direction."""


class Drawing(NamedTuple):
    top: int
    height: int
    centre: Box
    boxes: list[Box]
    lines: list[Line]
    width: int = WIDTH
    box_height: int = _BOX_HEIGHT


def neighbourhood(subject: Resource) -> Drawing | None:
    """Of a class, a frame or an entity. None if it has no neighbours."""
    above = (subject.types if subject.kind == "entity" else subject.parents)[:_IN_A_ROW]
    below = _commonest(subject.having("rdfs:subClassOf").shown)[:_IN_A_ROW]
    similar = [one for one in _commonest(subject.resources("kg:similarTo")) if one not in above + below]
    edges = subject.relations if subject.kind == "entity" else subject.restrictions
    beside: dict[Resource, Edge | None] = {}
    for edge in edges:
        beside.setdefault(edge.value if edge.subject == subject else edge.subject, edge)
    beside |= {one: None for one in similar if one not in beside}
    sides = [(one, edge) for one, edge in beside.items() if one != subject][: 2 * _AT_A_SIDE]
    if not (above or below or sides):
        return None

    centre, boxes, lines = _box(subject, WIDTH / 2, 0, _BOLD_WIDTH), [], []
    reach = max(0, (len(sides) + 1) // 2 - 1) * _SIDE_STEP // 2
    half = _BOX_HEIGHT // 2
    for row, sign in ((above, -1), (below, 1)):
        for place, one in enumerate(row):
            box = _box(one, WIDTH / 2 + (place - (len(row) - 1) / 2) * WIDTH / _IN_A_ROW, sign * (reach + _ROW_GAP))
            low, high = (centre, box) if sign < 0 else (box, centre)
            bend = box.y - sign * _ROW_GAP // 2
            path = f"M{low.x} {low.y - half}C{low.x} {bend} {high.x} {bend} {high.x} {high.y + half}"
            boxes.append(box)
            lines.append(Line(path, "", 0, 0, is_loose=False))
    for column, sign in ((sides[::2], 1), (sides[1::2], -1)):
        for place, (one, link) in enumerate(column):
            box = _box(one, 0, (place - (len(column) - 1) / 2) * _SIDE_STEP)
            box = box._replace(x=WIDTH // 2 + sign * ((WIDTH - box.width) // 2 - 2))
            near, far = (centre.x + sign * centre.width // 2, 0), (box.x - sign * box.width // 2, box.y)
            start, end = (far, near) if link and link.value == subject else (near, far)
            bend = near[0] + sign * 30
            path = f"M{start[0]} {start[1]}C{bend} {start[1]} {bend} {end[1]} {end[0]} {end[1]}"
            boxes.append(box)
            lines.append(Line(path, link.link.label if link else "similar", far[0] - sign * 42, box.y - 8, not link))
    top, bottom = min(box.y for box in [centre, *boxes]), max(box.y for box in [centre, *boxes])
    return Drawing(top - _BOX_HEIGHT, bottom - top + 2 * _BOX_HEIGHT, centre, boxes, lines)


def _commonest(resources: list[Resource]) -> list[Resource]:
    return sorted(resources, key=lambda one: -int(one.text("kg:frequency") or 0))


def _box(resource: Resource, x: float, y: float, letter_width: float = _LETTER_WIDTH) -> Box:
    text = resource.label if len(resource.label) <= _MOST_LETTERS else resource.label[: _MOST_LETTERS - 1] + "…"
    return Box(resource, text, round(x), round(y), 2 * round(len(text) * letter_width / 2 + 10))

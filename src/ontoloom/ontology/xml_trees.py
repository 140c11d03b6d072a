"""An ontology's XML as a tree: its own entities expanded, and nothing outside the file touched."""

import re

from lxml import etree

MAX_DEPTH = 2000
"""The OWL API writes a list of literals as two nested elements an item."""
_DECLARATION = re.compile(r"\A\s*(<\?xml\s[^>]*>)?")


def parse_xml(text: str) -> etree._Element:
    """The root element. Raises `SyntaxError`, with the line."""
    # The text is decoded already, and an editor may have left blank lines before the declaration.
    text = _DECLARATION.sub(lambda start: "\n" * start[0].count("\n"), text)
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        huge_tree=True,  # libxml2 still limits the expansion of entities
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError as error:
        raise SyntaxError(_cause(error.msg, text), (None, error.lineno, None, None)) from None
    limit_depth(root, MAX_DEPTH)
    return root


def limit_depth(root: etree._Element, limit: int) -> None:
    depth = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        depth += 1 if event == "start" else -1
        if depth > limit:
            raise fault(element, f"the elements are nested more than {limit:,} deep")


def fault(element: etree._Element, cause: str) -> SyntaxError:
    return SyntaxError(cause, (None, element.sourceline, None, None))


def _cause(message: str, text: str) -> str:
    if "amplification" in message or "entity nesting" in message or "entity reference loop" in message:
        return "its entities expand to many times the size of the file"
    if "Excessive depth" in message:
        return f"the elements are nested more than {MAX_DEPTH:,} deep"
    entity = re.match(r"Entity '(.+)' not defined", message)
    if entity and re.search(rf"<!ENTITY\s+(%\s+)?{re.escape(entity[1])}\s+(SYSTEM|PUBLIC)\b", text):
        return f"the entity {entity[1]!r} stands for another file or address, and those are never opened"
    return re.sub(r", line \d+, column \d+$", "", message)

"""An HTML tree to blocks of text. Web pages, Markdown and e-books all end here."""

import re
from itertools import accumulate

from lxml import etree

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading.archive import within_limit

MAX_NESTED_BLOCKS = 300

_BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl", "dt"),
    *("fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li"),
    *("main", "nav", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"),
}
_NEVER_TEXT = etree.XPath(
    "//title | //script | //style | //noscript | //template | //svg | //math | //iframe | //object | //button"
    " | //select | //textarea | //nav | //del | //rt | //pre[code]"
    " | //body//*[@hidden or @aria-hidden='true' or contains(translate(@style, ' ', ''), 'display:none')]"
    " | //*[@role='doc-noteref' or @role='doc-pagebreak' or contains(@class, 'pagenum')]"
    " | //*[@*[name()='epub:type'][contains(., 'noteref') or contains(., 'pagebreak')]]"
    " | //sup[a[contains(@href, '#')]] | //a[contains(@href, '#')][sup]"  # the marks of notes
    " | //a[starts-with(@href, '#')][string-length(normalize-space()) = 1][not(ancestor::p)]"  # a heading's ¶
)
_BLANK_LINE = re.compile(r"\n\s*\n")
_SPACES = re.compile(r"[ \t\n\xa0]+")


def parse_html(html: str) -> etree._Element:
    """The tree of a page or fragment, without the elements that a reader never sees as running text."""
    # As bytes, because lxml refuses a string that declares its encoding. Unclosed tags nest deeply, hence huge_tree.
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True, no_network=True)
    root = etree.fromstring(within_limit(html.encode()), parser) if html.strip() else None
    if any(error.level_name == "FATAL" for error in parser.error_log) or _depth(root) > MAX_NESTED_BLOCKS:
        raise DocumentError("The mark-up is nested too deeply to read. Save the document as text.")
    if root is None:
        return etree.Element("html")
    remove(root, _NEVER_TEXT)
    return root


def _depth(root: etree._Element | None) -> int:
    steps = etree.iterwalk(root, events=("start", "end"), tag=_BLOCKS) if root is not None else ()
    return max(accumulate(1 if event == "start" else -1 for event, _ in steps), default=0)


def remove(root: etree._Element, unwanted: etree.XPath) -> None:
    """Take out the elements that a path selects, keeping the text that follows each."""
    for element in unwanted(root):
        element.tag = "unwanted"
    etree.strip_elements(root, "unwanted", with_tail=False)


def text_blocks(root: etree._Element) -> list[str]:
    """The text of each heading, paragraph, list item and table cell."""
    pieces = []
    preformatted = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        opening = event == "start"
        if element.tag in _BLOCKS:
            pieces.append("\n\n")
        elif element.tag == "br" and opening:
            pieces.append("\n")
        if element.tag == "pre":
            preformatted += 1 if opening else -1
        text = (element.text if opening else element.tail) or ""
        pieces.append(text if preformatted else _SPACES.sub(" ", text))
    blocks = (block.strip() for block in _BLANK_LINE.split("".join(pieces)))
    return ["\n".join(" ".join(line.split()) for line in block.split("\n")) for block in blocks if block]

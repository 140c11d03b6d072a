"""Web pages: the article, without what surrounds it."""

import re
import warnings

from lxml import etree

from ontoloom.extractors.reading.markup import parse_html, remove, text_blocks
from ontoloom.extractors.reading.plain import decode_text

_SHORTEST_ARTICLE = 1_000  # characters; trafilatura finds an article by its bulk
_DISTINCTIVE = 40  # characters from which a block is unlikely to stand in a menu too

_NAMES = "concat(' ', @id, ' ', @class, ' ')"
_FURNITURE_NAMES = (
    " (((main|top|site)[-_]?)?(menu|nav|navbar|navigation|footer)|sidebar|breadcrumbs?|skip-link|toc|references"
    "|mw-editsection|reflist|navbox|hatnote|noprint) "  # these five are MediaWiki's
)
_SURROUNDINGS = etree.XPath(
    "//aside | //footer | //dialog | //menu | //header[not(ancestor::article or ancestor::main or .//h1)]"
    " | //*[@role][re:test(@role, '^(navigation|banner|contentinfo|complementary|search|dialog|alertdialog)$')]"
    # A wrapper of the whole page may be named after its sidebar, and a section of the article after its subject.
    " | //body//*[@id or @class][not(self::section or self::main or self::article or self::h1 or self::h2 or self::h3)]"
    f"[re:test({_NAMES}, '{_FURNITURE_NAMES}', 'i')][not(.//h1 or .//main or .//article)]"
    f" | //body//*[@id or @class][not(ancestor-or-self::article or ancestor-or-self::main)]"
    f"[re:test({_NAMES}, 'cookie|consent|gdpr', 'i')][not(.//h1)][string-length(normalize-space()) < 1000]"
    "[re:test(string(), 'cookie', 'i')]",
    namespaces={"re": "http://exslt.org/regular-expressions"},
)
_LINK_BARS = etree.XPath(
    "//*[self::div or self::ul or self::p or self::td][count(.//a[@href]) > 1][not(.//h1)]"
    "[not(.//text()[not(ancestor::a[@href])][normalize-space(translate(., '|·•>»/-[]\xa0', ''))])]"
)
_CITATION_MARK = re.compile(r"(?<=[^\s\[]) ?\[(?:[1-9]\d{0,2}(?:[,–-] ?\d{1,3})*|edit|citation needed)\]")


def read(data: bytes) -> list[str]:
    """The text of each heading, paragraph, list item and table cell of the article."""
    page = parse_html(decode_text(data))
    remove(page, _SURROUNDINGS)
    remove(page, _LINK_BARS)
    blocks = text_blocks(page)
    if sum(map(len, blocks)) >= _SHORTEST_ARTICLE:
        blocks = _article(page, blocks)
    return [_CITATION_MARK.sub("", block) for block in blocks]


def _article(page: etree._Element, blocks: list[str]) -> list[str]:
    """The blocks from where trafilatura says that the article starts to where it ends.

    Its own text is not used, because on plain pages it leaves out headings and paragraphs from the middle.
    """
    with warnings.catch_warnings(action="ignore"):  # its downloader, which is never used, warns of missing extras
        from trafilatura import extract

    article = extract(etree.tostring(page, encoding="unicode", method="html"), include_comments=False) or ""
    chosen = {_opening(cell) for line in article.split("\n") for cell in (line, *line.split("|"))}
    is_chosen = [_opening(block) in chosen for block in blocks]
    anchors = [index for index, block in enumerate(blocks) if is_chosen[index] and len(block) >= _DISTINCTIVE]
    if not anchors:
        return blocks
    headings = {_opening("".join(heading.itertext())) for heading in page.iter("h1", "h2", "h3", "h4", "h5", "h6")}
    start = anchors[0]
    while start and _opening(blocks[start - 1]) in headings:
        start -= 1
    return [block for index, block in enumerate(blocks) if start <= index <= anchors[-1] or is_chosen[index]]


def _opening(text: str) -> str:
    """The first letters of a block, which are the same however its spaces and line breaks were rendered."""
    return re.sub(r"[\W_]+", "", text[: 10 * _DISTINCTIVE])[:_DISTINCTIVE]

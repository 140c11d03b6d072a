"""Web pages: the article, without what surrounds it."""

import re
import warnings

from lxml import etree

from ontoloom.extractors.reading.markup import parse_html, remove, text_blocks
from ontoloom.extractors.reading.plain import decode_text

# trafilatura finds an article by its bulk. On a page with less text than this it loses headings and lists.
_SHORTEST_ARTICLE = 1_500

_SURROUNDINGS = etree.XPath(
    "//aside | //footer | //dialog | //menu | //header[not(ancestor::article or ancestor::main or .//h1)]"
    " | //*[re:test(@role, '^(navigation|banner|contentinfo|complementary|search|dialog|alertdialog)$')]"
    # A wrapper of the whole page may be named after its sidebar, and a recipe's section after its cookies.
    " | //body//*[@id or @class][re:test(concat(' ', @id, ' ', @class, ' '), $names, 'i')]"
    "[not(.//h1 or .//main or .//article or self::main or self::article or self::h1 or self::h2 or self::h3)]"
    "[not(self::section) or re:test(concat(@id, @class), 'cookie.?(banner|bar|notice|consent)', 'i')]".replace(
        "$names",
        "' (cookies?|cookie.?(banner|bar|notice|consent|law|popup)[^ ]*|consent.?(banner|manager)|gdpr.?(banner|notice)"
        "|(main|top|site)?.?(menu|nav|navbar|navigation|footer)|sidebar|breadcrumbs?|skip-link|headerlink"
        "|toc|mw-editsection|references|reflist|navbox|hatnote|noprint) '",
    ),
    namespaces={"re": "http://exslt.org/regular-expressions"},
)
_LINK_BARS = etree.XPath(
    "//*[self::div or self::ul or self::p or self::td][count(.//a[@href]) > 1][not(.//h1)]"
    "[not(.//text()[not(ancestor::a)][normalize-space(translate(., '|·•>»/-', ''))])]"
)
_CITATION_MARK = re.compile(r"(?<=[^\s\[]) ?\[(?:\d{1,3}(?:[,–-] ?\d{1,3})*|edit|citation needed)\]")
_HTML_NAMES = {"head": "h2", "list": "ul", "item": "li", "row": "tr", "cell": "td", "quote": "blockquote", "lb": "br"}


def read(data: bytes) -> list[str]:
    """The text of each heading, paragraph, list item and table cell of the article."""
    page = parse_html(decode_text(data))
    remove(page, _SURROUNDINGS)
    blocks = text_blocks(page)
    if sum(map(len, blocks)) >= _SHORTEST_ARTICLE and (article := _article(page)):
        blocks = article
    else:
        remove(page, _LINK_BARS)
        blocks = text_blocks(page)
    return [_CITATION_MARK.sub("", block) for block in blocks]


def _article(page: etree._Element) -> list[str]:
    with warnings.catch_warnings(action="ignore"):  # its downloader, which is never used, warns of missing extras
        from trafilatura import bare_extraction
        from trafilatura.settings import Document

    document = bare_extraction(etree.tostring(page, encoding="unicode", method="html"), include_comments=False)
    if not isinstance(document, Document):
        return []
    for element in document.body.iter(*_HTML_NAMES):
        element.tag = _HTML_NAMES[element.tag]
    return text_blocks(document.body)

"""Markdown, as GitHub renders it, without front matter or code blocks."""

import re

from lxml import etree
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading.markup import parse_html, remove, text_blocks
from ontoloom.extractors.reading.plain import decode_text

MAX_NESTING = 60  # a level of a list takes two

# YAML or TOML. The first line must be a setting, since "---" alone is also a horizontal rule.
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n(?:#.*\n)*[\w\"'-]+ *[:=](?s:.*?)\n(?:\1|\.\.\.) *(?:\n|$)")
_NOT_PROSE = etree.XPath("//s | //a[@class='footnote-backref']")


def read(data: bytes) -> list[str]:
    """The text of each heading, paragraph, list item and table cell."""
    source = decode_text(data)
    if front_matter := _FRONT_MATTER.match(source):
        source = source[front_matter.end() :]
    renderer = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 3}).enable(["table", "strikethrough"])
    renderer.use(footnote_plugin).use(tasklists_plugin)
    tokens = renderer.parse(source, notes := dict[str, object]())
    if any(token.level > MAX_NESTING + 1 for token in tokens):  # markdown-it would drop what lies deeper, in silence
        raise DocumentError(
            f"Lists or quotations are nested deeper than the limit of {MAX_NESTING // 2}. Flatten them."
        )
    root = parse_html(renderer.renderer.render(tokens, renderer.options, notes))
    remove(root, _NOT_PROSE)
    return text_blocks(root)

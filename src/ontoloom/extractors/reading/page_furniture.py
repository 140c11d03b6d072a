"""What a PDF's pages leave in a text dump, besides the content."""


def furniture(text: str, blocks: list[tuple[int, int]]) -> set[int]:
    """The indexes of the blocks that are not content."""
    return {index for index, (start, end) in enumerate(blocks) if text[start:end].isdigit()}

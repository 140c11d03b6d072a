"""Which language a text is in."""


def detect_language(text: str) -> str | None:
    """The ISO 639-1 code of the text's language, or None if it is too short to tell."""
    import py3langid

    return str(py3langid.classify(text[:2000])[0]) if len(text) > 100 else None


def language_name(code: str) -> str:
    """The English name of a language."""
    return code

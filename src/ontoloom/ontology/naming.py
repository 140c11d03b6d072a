"""How a project's IRIs are spelt. Apart from `iris`, which imports the extractors, and they take a second to load."""

import re
from functools import lru_cache

from ontoloom.ontology.vocabulary import PREFIXES

_KINDS = ("concept", "document", "entity", "event", "relation", "sentence", "thing", "verb")
_SPELT_OUT = str.maketrans({"+": " plus ", "#": " sharp ", "&": " and ", ".": ""})


@lru_cache(maxsize=1 << 12)
def slug(label: str) -> str:
    """Words joined by hyphens, in lower case but for acronyms.

    >>> slug("Crohn's disease"), slug("C++"), slug("CO2 emission")
    ('crohns-disease', 'C-plus-plus', 'CO2-emission')
    """
    words = re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "s", label).translate(_SPELT_OUT))
    return "-".join(word if word.isupper() else word.lower() for word in words)


def prefixes_under(base: str) -> dict[str, str]:
    return PREFIXES | {kind: f"{base}{kind}/" for kind in _KINDS}

import pytest

from ontoloom.errors import UsageError
from ontoloom.extractors.association.concordance import concordance
from ontoloom.extractors.corpus import Corpus

TEXTS = ("The 🌬 old wind\nturbine stands   idle today.", "A new wind turbine arrived. Big wind turbines hum.")


def test_lines_come_in_text_order_with_offsets_in_their_documents(corpus):
    lines = concordance(corpus(*TEXTS), "wind turbine", width=12)
    assert [(line.left, line.match, line.right, line.document) for line in lines] == [
        ("The 🌬 old", "wind turbine", "stands idle", "0.txt"),
        ("A new", "wind turbine", "arrived. Big", "1.txt"),
        ("arrived. Big", "wind turbines", "hum.", "1.txt"),
    ]
    assert TEXTS[0][lines[0].start : lines[0].end] == "wind\nturbine"
    assert TEXTS[1][lines[2].start : lines[2].end] == "wind turbines"


def test_lines_are_sorted_by_the_nearest_word_before_the_limit_applies(corpus):
    by_left = concordance(corpus(*TEXTS), "wind turbine", sort="left", limit=2)
    by_right = concordance(corpus(*TEXTS), "wind turbine", sort="right", limit=2)
    assert [line.left.split()[-1] for line in by_left] == ["Big", "new"]
    assert [line.right.split()[0] for line in by_right] == ["arrived.", "hum."]


@pytest.mark.parametrize("options", [{"sort": "middle"}, {"width": -1}, {"limit": -1}])
def test_wrong_options_are_refused(options):
    with pytest.raises(UsageError):
        concordance(Corpus([], "en"), "wind", **options)

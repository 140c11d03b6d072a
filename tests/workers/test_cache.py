"""The cache of analyses: resuming from it, and mending it."""

import io
from contextlib import contextmanager

import pytest

from kg import analyses as module
from kg.analyses import Analyses
from kg.workers import Workers
from ontoloom.extractors import analyser
from ontoloom.extractors.analyser import Depth
from ontoloom.extractors.analysis import Analysis
from ontoloom.progress import SILENT, Progress
from texts import PUMPS, TURBINES

LONG = "\n\n".join(f"Paragraph {number}. " + (TURBINES + " ") * 10 for number in range(40))


def obtain(folder, *texts, progress=SILENT):
    with Workers(1) as workers:
        found = Analyses(folder).obtain([(text, "en") for text in texts], Depth.TAGS, workers, progress)
    return [saved(analysis) for analysis in found]


def saved(analysis):
    analysis.save(file := io.BytesIO())
    return file.getvalue()


def alone(text):
    return saved(Analysis.join([analyser.analyse(passage, "en", Depth.TAGS) for passage in analyser.passages(text)]))


class Interrupting(Progress):
    """Presses Ctrl-C when three quarters of the text are analysed."""

    @contextmanager
    def task(self, description, total=None):
        done = []

        def advance(finished):
            done.append(finished)
            if sum(done) > 0.75 * total:
                raise KeyboardInterrupt

        yield advance


def test_an_interrupted_build_resumes_even_within_a_long_document(tmp_path, sabotage, monkeypatch):
    monkeypatch.setattr(module, "_PASSAGES_A_STRETCH", 3)
    with pytest.raises(KeyboardInterrupt):
        obtain(tmp_path, PUMPS, LONG, progress=Interrupting())
    sabotage.write_text("")
    assert obtain(tmp_path, PUMPS, LONG) == [alone(PUMPS), alone(LONG)]
    assert "centrifugal" not in sabotage.read_text()
    assert (len(analyser.passages(LONG)), sabotage.read_text().count("Paragraph")) == (10, 4)
    assert len(list(tmp_path.iterdir())) == 2


def replace_with_folder(path):
    path.unlink()
    (path / "within").mkdir(parents=True)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-40]),
        lambda path: path.write_bytes(bytes(path.stat().st_size)),
        replace_with_folder,
    ],
    ids=["empty", "truncated", "zeros", "folder"],
)
def test_a_damaged_file_is_made_again(tmp_path, damage):
    whole = obtain(tmp_path, PUMPS)
    [path] = tmp_path.iterdir()
    damage(path)
    assert obtain(tmp_path, PUMPS) == whole == [path.read_bytes()]


def test_a_folder_in_the_place_of_a_removed_analysis_is_deleted(tmp_path):
    obtain(tmp_path, PUMPS)
    replace_with_folder(*tmp_path.iterdir())
    Analyses(tmp_path).keep_only([])
    assert list(tmp_path.iterdir()) == []


def test_no_flipped_bit_goes_unnoticed(tmp_path):
    [whole] = obtain(tmp_path, LONG[:3_000])
    [path] = tmp_path.iterdir()
    digest = path.name.partition(".")[0]
    for at in [*range(800), *range(800, len(whole), 37), *range(len(whole) - 800, len(whole))]:
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << at % 3]) + whole[at + 1 :])
        loaded = Analyses(tmp_path).load(digest, "en", Depth.TAGS)
        assert loaded is None or saved(loaded) == whole, at

import asyncio
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from ontoloom.errors import ResourceError, UsageError
from ontoloom.extractors.resources import RESOURCES, _conda_forge, _zips, locate, require, require_all, require_corpora

pytestmark = pytest.mark.usefixtures("mirror")
BIG_ARCHIVE = "nltk_data-2022.05.27-0.tar.bz2"


@pytest.fixture(params=["upstream", "conda-forge"])
def wordnet_archive(request, mirror, monkeypatch):
    """Select each source in turn, and give the path at which it serves WordNet."""
    monkeypatch.setenv("ONTOLOOM_SOURCE", request.param)
    return mirror.path_of("wordnet.zip" if request.param == "upstream" else BIG_ARCHIVE)


def contents(cache):
    return sorted(path.name for path in cache.iterdir() if path.name != ".lock")


def test_a_resource_is_fetched_once_and_only_its_own_files_are_kept(wordnet_archive, mirror, cache):
    assert locate("wordnet") is None
    assert not cache.exists()
    folder = require("wordnet")
    assert (folder / "data.noun").read_text() == "data.noun of wordnet\n"
    assert {path.name for path in folder.iterdir()} == {*RESOURCES["wordnet"].files, "cntlist.rev", "LICENSE"}
    assert require("wordnet") == locate("wordnet") == folder
    assert len(mirror.downloads) == 1


def test_a_model_keeps_its_subfolders_and_its_licence_is_noted_once(wordnet_archive, progress):
    assert (require("xx_tiny_sm", progress) / "parser" / "model").is_file()
    require_all(["xx_tiny_sm", "wordnet"], progress)
    assert progress.notes == ["xx_tiny_sm is licensed under CC BY-NC 4.0: for non-commercial use only."]


def test_the_download_bar_counts_every_byte(wordnet_archive, mirror, progress):
    require("wordnet", progress)
    size = len(mirror.files[wordnet_archive])
    assert [bar for name, bar in progress.tasks.items() if name.startswith("Downloading")] == [(size, size)]


def test_the_makers_small_downloads_come_first(mirror):
    paths = require_all(["wordnet", "omw-it", "omw-fr"])
    assert mirror.downloads == ["wordnet.zip", "omw-1.4.zip"]
    assert paths["omw-it"].read_text() == "wn-data-ita.tab of omw-it\n"


def test_one_pass_over_the_big_archive_keeps_every_language(mirror, cache, monkeypatch):
    monkeypatch.setenv("ONTOLOOM_SOURCE", "conda-forge")
    require_all(["wordnet", "omw-it"])
    assert require("omw-de").name == "wn-wikt-deu.tab"
    assert mirror.downloads == [BIG_ARCHIVE]
    assert contents(cache) == ["omw-de-1.4", "omw-fr-1.4", "omw-it-1.4", "wordnet-3.0"]


def test_conda_forge_stands_in_when_upstream_fails(mirror, progress):
    del mirror.files["/wordnet.zip"]
    assert (require("wordnet", progress) / "lexnames").is_file()
    assert mirror.downloads == ["wordnet.zip", BIG_ARCHIVE]
    assert "status 404" in progress.notes[0]


def test_a_broken_download_leaves_nothing_and_can_be_repeated(wordnet_archive, mirror, cache):
    mirror.broken.add(wordnet_archive)
    with pytest.raises(ResourceError, match="the download of"):
        require("wordnet")
    assert contents(cache) == []
    mirror.broken.clear()
    assert require("wordnet").is_dir()


def test_a_download_that_breaks_once_is_tried_again(wordnet_archive, mirror, progress, monkeypatch):
    mirror.broken.add(wordnet_archive)
    monkeypatch.setattr(progress, "note", lambda message: mirror.broken.clear())
    assert (require("wordnet", progress) / "lexnames").read_text() == "lexnames of wordnet\n"
    assert mirror.requested.count(wordnet_archive) == 2


def test_a_silent_server_is_given_up(wordnet_archive, mirror, cache, monkeypatch):
    for source in (_zips, _conda_forge):
        monkeypatch.setattr(source, "PATIENCE_SECONDS", 0.5)
    mirror.stalled.add(wordnet_archive)
    with pytest.raises(ResourceError, match=r"could not reach|no answer"):
        require("wordnet")
    assert contents(cache) == []


def test_a_corrupted_download_is_refused(wordnet_archive, mirror, cache):
    good = mirror.files[wordnet_archive]
    mirror.files[wordnet_archive] = good[:50] + bytes(20) + good[70:]
    with pytest.raises(ResourceError, match=r"is damaged|does not match its checksum"):
        require("wordnet")
    assert contents(cache) == []


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"omw-1.4/ita/wn-data-ita.tab": b"another edition"}, "do not match their checksum"),
        ({"README": b"moved"}, "does not hold it"),
    ],
)
def test_a_sound_archive_with_other_contents_is_refused(members, cause, mirror, cache, monkeypatch):
    monkeypatch.setenv("ONTOLOOM_SOURCE", "upstream")
    mirror.add_zip("/omw-1.4.zip", members)
    with pytest.raises(ResourceError, match=cause):
        require("omw-it")
    assert contents(cache) == []


def test_an_archive_cannot_write_outside_its_folder(mirror, cache, monkeypatch):
    monkeypatch.setenv("ONTOLOOM_SOURCE", "upstream")
    mirror.add_zip(mirror.path_of(".whl"), {"xx_tiny_sm/xx_tiny_sm-3.8.0/../../stray": b""})
    with pytest.raises(ResourceError, match="outside its folder"):
        require("xx_tiny_sm")
    assert contents(cache) == []


def test_with_no_network_the_error_names_each_cause_and_the_remedies(mirror, cache):
    mirror.shutdown()
    mirror.server_close()
    with pytest.raises(ResourceError) as failure:
        require("omw-it")
    causes = ("omw-it", "upstream: could not reach", "conda-forge: could not read")
    for part in (*causes, "`kg resources --fetch --lang it`", str(cache), "ONTOLOOM_CACHE", "ONTOLOOM_SOURCE"):
        assert part in str(failure.value)


def test_offline_mode_asks_no_server_but_uses_a_copied_cache(mirror, cache, tmp_path, monkeypatch):
    require("wordnet")
    monkeypatch.setenv("ONTOLOOM_CACHE", str(shutil.copytree(cache, tmp_path / "copy")))
    monkeypatch.setenv("ONTOLOOM_OFFLINE", "1")
    mirror.requested.clear()
    assert require("wordnet").parent == tmp_path / "copy"
    with pytest.raises(ResourceError, match=r"omw-it .* ONTOLOOM_OFFLINE forbids"):
        require("omw-it")
    assert mirror.requested == []


def test_a_copy_that_lost_a_file_and_a_killed_fetch_are_both_mended(cache):
    (require("wordnet") / "index.sense").unlink()
    (cache / ".staging" / "wordnet-3.0").mkdir(parents=True)
    assert locate("wordnet") is None
    assert (require("wordnet") / "index.sense").is_file()
    assert contents(cache) == ["wordnet-3.0"]


def test_simultaneous_callers_share_one_download(mirror):
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(require, ["wordnet"] * 4))) == 1
    assert mirror.downloads == ["wordnet.zip"]


def test_fetching_works_inside_a_running_event_loop(wordnet_archive):
    async def notebook_cell():
        return require("wordnet")

    assert asyncio.run(notebook_cell()).is_dir()


def test_an_unusable_cache_folder_is_explained(cache):
    cache.write_text("a file")
    with pytest.raises(ResourceError, match="set ONTOLOOM_CACHE"):
        require("wordnet")


def test_wrong_names_are_usage_errors(monkeypatch):
    with pytest.raises(UsageError, match=r"Choose from: .*wordnet"):
        require("wordnet31")
    with pytest.raises(UsageError, match="not the name of an NLTK corpus"):
        require_corpora(["../brown"])
    monkeypatch.setenv("ONTOLOOM_SOURCE", "pypi")
    with pytest.raises(UsageError, match="upstream or conda-forge"):
        require("wordnet")


def test_corpora_come_out_of_one_pass_and_only_their_owner_may_write_to_them(mirror):
    umask = os.umask(0o002)
    try:
        corpora = require_corpora(["brown", "reuters", "wordnet"])
    finally:
        os.umask(umask)
    assert contents(corpora) == ["brown", "reuters", "wordnet"]
    assert (corpora / "reuters" / "test" / "1").read_text() == "Oil rose."
    assert not any(path.stat().st_mode & 0o022 for path in (corpora.parent, corpora, *corpora.rglob("*")))
    assert require_corpora(["brown"]) == corpora
    assert locate("wordnet")
    assert mirror.downloads == [BIG_ARCHIVE]


def test_an_unknown_corpus_is_named_and_the_others_are_kept(mirror):
    with pytest.raises(ResourceError, match=r"^browne .* does not hold it"):
        require_corpora(["reuters", "browne"])
    assert contents(require_corpora(["reuters"])) == ["reuters"]
    assert mirror.downloads == [BIG_ARCHIVE]

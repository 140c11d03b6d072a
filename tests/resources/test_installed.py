import pytest

from ontoloom.extractors.resources import _installed, locate, require

pytestmark = pytest.mark.usefixtures("mirror")


@pytest.fixture
def corpora(tmp_path):
    folder = tmp_path / "nltk_data" / "corpora"
    folder.mkdir(parents=True)
    return folder


@pytest.fixture
def dictionary(mirror, install, tmp_path, monkeypatch):
    """A WordNet on WNSEARCHDIR, whose offsets count as Princeton's."""
    folder = install("wordnet", tmp_path / "dict")
    monkeypatch.setattr(_installed, "PRINCETON_LAYOUT", _installed.wordnet_layout(folder))
    monkeypatch.setenv("WNSEARCHDIR", str(folder))
    return folder


@pytest.mark.parametrize(("version", "usable"), [("3.8.0", True), ("3.8.1", True), ("3.7.0", False)])
def test_a_spacy_package_is_used_if_its_version_fits(version, usable, install, tmp_path, monkeypatch):
    packages = tmp_path / "site-packages"
    folder = install("xx_tiny_sm", packages / "xx_tiny_sm" / f"xx_tiny_sm-{version}")
    information = packages / f"xx_tiny_sm-{version}.dist-info"
    information.mkdir()
    (information / "METADATA").write_text(f"Name: xx_tiny_sm\nVersion: {version}\n")
    monkeypatch.syspath_prepend(packages)
    assert locate("xx_tiny_sm") == (folder if usable else None)


def test_wnsearchdir_is_used_in_place(dictionary, cache):
    (dictionary / "cntlist.rev").unlink()
    assert require("wordnet") == dictionary
    assert not cache.exists()


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda file: file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n")), id="CRLF"),
        pytest.param(lambda file: file.write_bytes(b" " + file.read_bytes()), id="other offsets"),
        pytest.param(lambda file: file.unlink(), id="incomplete"),
    ],
)
def test_another_wordnet_is_passed_over_with_a_note(spoil, dictionary, cache, progress):
    spoil(dictionary / "data.verb")
    assert require("wordnet", progress).parent == cache
    assert str(dictionary) in progress.notes[0]


def test_nltk_data_is_searched_past_a_wrong_edition(corpora, install, tmp_path, monkeypatch):
    good = install("omw-it", corpora / "omw-1.4" / "ita") / "wn-data-ita.tab"
    first = install("omw-it", tmp_path / "other" / "corpora" / "omw-1.4" / "ita") / "wn-data-ita.tab"
    monkeypatch.setenv("NLTK_DATA", str(tmp_path / "other"))
    assert locate("omw-it") == first
    first.write_text("another edition")
    assert locate("omw-it") == good


def test_a_zipped_corpus_is_unpacked_even_offline(corpora, mirror, cache, monkeypatch):
    monkeypatch.setenv("ONTOLOOM_OFFLINE", "1")
    (corpora / "wordnet.zip").write_bytes(mirror.files["/wordnet.zip"])
    assert require("wordnet").parent == cache
    assert mirror.requested == []


def test_a_damaged_zip_on_disk_gives_way_to_a_download(corpora, mirror):
    (corpora / "wordnet.zip").write_bytes(mirror.files["/wordnet.zip"][:100])
    assert require("wordnet").is_dir()
    assert mirror.downloads == ["wordnet.zip"]

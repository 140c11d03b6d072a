"""What can be fetched: each resource's licence, its files, their checksum and the archives that hold them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ontoloom.errors import UsageError

SPACY_SERIES = "3.8"
SPACY_RELEASES = "https://github.com/explosion/spacy-models/releases/download"
# conda-forge built its package from this commit, so both sources give the same bytes.
NLTK_CORPORA = (
    "https://raw.githubusercontent.com/nltk/nltk_data/444941def3726b7d12605b5cfdbf2f906af152a9/packages/corpora"
)
CORPORA_FOLDER = "nltk_data/corpora"
PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
MEGABYTE = 1_000_000


@dataclass(frozen=True)
class CondaPackage:
    name: str
    version: str
    subdir: Literal["noarch", "linux-64"]
    root: str  # where the contents of the makers' own zip lie in this package
    file_count: int | None = None  # for a progress bar, where unpacking is slow


@dataclass(frozen=True, kw_only=True)
class Resource:
    """A folder of files that lies in a zip from its makers, and again in a conda-forge package."""

    name: str
    kind: Literal["model", "wordnet", "omw", "corpus"]
    description: str
    licence: str
    language: str | None = None
    download_size: int  # approximate bytes, from the first source
    url: str | None
    package: CondaPackage
    archive_folder: str
    cache_folder: str
    files: tuple[str, ...] = ()  # what a usable copy must have
    extra_files: tuple[str, ...] | None = None  # what else is kept; None keeps the whole folder
    main_file: str = ""  # what the caller is given, if not the folder
    checksum: str | None = None  # of the kept files: see `_cache.checksum`

    @property
    def non_commercial(self) -> bool:
        return "-NC" in self.licence

    def keeps(self, file: str) -> bool:
        return self.extra_files is None or file in self.files or file in self.extra_files


# Pure data, but published only for platforms: any one platform's package serves on all.
NLTK_DATA = CondaPackage("nltk_data", "2022.05.27", "linux-64", "lib/nltk_data/corpora/", file_count=67_247)


def nltk_corpus(name: str) -> Resource:
    """Any NLTK corpus. We know no checksum of its own, so it comes only from the checksummed conda-forge package."""
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise UsageError(f"{name!r} is not the name of an NLTK corpus. Give a name such as 'brown' or 'framenet_v17'.")
    return Resource(
        name=name,
        kind="corpus",
        description=f"NLTK's corpus {name}",
        licence="the terms in its README",
        download_size=496 * MEGABYTE,
        url=None,
        package=NLTK_DATA,
        archive_folder=name,
        cache_folder=f"{CORPORA_FOLDER}/{name}",
    )


def _spacy_model(name: str, language_name: str, licence: str, megabytes: int, checksum: str) -> Resource:
    version = f"{SPACY_SERIES}.0"
    release = f"{name}-{version}"
    return Resource(
        name=name,
        kind="model",
        description=f"spaCy's {language_name} tagger and parser",
        licence=licence,
        language=name.partition("_")[0],
        download_size=megabytes * MEGABYTE,
        url=f"{SPACY_RELEASES}/{release}/{release}-py3-none-any.whl",
        package=CondaPackage(f"spacy-model-{name}", version, "noarch", "site-packages/"),
        archive_folder=f"{name}/{release}",
        cache_folder=release,
        files=("config.cfg", "meta.json"),
        checksum=checksum,
    )


def _omw(language: str, title: str, licence: str, tab_file: str, checksum: str) -> Resource:
    folder, _, file = tab_file.rpartition("/")
    collection = folder.partition("/")[0]
    return Resource(
        name=f"omw-{language}",
        kind="omw",
        description=f"{title}, from the Open Multilingual Wordnet",
        licence=licence,
        language=language,
        download_size={"omw-1.4": 27, "extended_omw": 11}[collection] * MEGABYTE,
        url=f"{NLTK_CORPORA}/{collection}.zip",
        package=NLTK_DATA,
        archive_folder=folder,
        cache_folder=f"omw-{language}-1.4",
        files=(file,),
        extra_files=("LICENSE",),
        main_file=file,
        checksum=checksum,
    )


_WORDNET = Resource(
    name="wordnet",
    kind="wordnet",
    description="Princeton WordNet 3.0",
    licence="WordNet 3.0 licence",
    download_size=11 * MEGABYTE,
    url=f"{NLTK_CORPORA}/wordnet.zip",
    package=NLTK_DATA,
    archive_folder="wordnet",
    cache_folder="wordnet-3.0",
    files=(
        *(file for pos in PARTS_OF_SPEECH for file in (f"data.{pos}", f"index.{pos}", f"{pos}.exc")),
        "index.sense",
        "lexnames",
    ),
    extra_files=("cntlist.rev", "LICENSE"),
    checksum="db8004cbed91e0c3dd305bf7e4d6b8a39dc3d0e42da2d7965a414a74d5b794d0",
)

# The licences are those in each model's meta.json and each wordnet's LICENSE; conda-forge labels every model MIT.
RESOURCES: Mapping[str, Resource] = {
    resource.name: resource
    for resource in (
        _spacy_model(
            "en_core_web_sm", "English", "MIT", 13, "c5f8f24316f1ae15179131e1fab8bf23cf39488a9b7620478a7535c4d8b654cc"
        ),
        _spacy_model(
            "it_core_news_md",
            "Italian",
            "CC BY-NC-SA 3.0",
            37,
            "f400a526bf24a92891bc67c014638ad69c15de2fd85256ee7ef533c89815e42a",
        ),
        _spacy_model(
            "fr_core_news_md",
            "French",
            "LGPL-LR",
            40,
            "6135fd116166b431b3a7743f65a474d54c119be2c2dda2bea1f970ed26c04f8a",
        ),
        _spacy_model(
            "es_core_news_md",
            "Spanish",
            "GNU GPL 3.0",
            37,
            "737136001ddde68eac3257459fbc3dcbb479b52e873b192e1083a537c0ae02d2",
        ),
        _spacy_model(
            "de_core_news_sm", "German", "MIT", 14, "d1c388a972bacd22584aa8ee70f85b15b9a35815c0fcbfe88453247b3ebd563a"
        ),
        _spacy_model(
            "nl_core_news_md",
            "Dutch",
            "CC BY-SA 4.0",
            37,
            "5f6b4391f098efb11a1bda50d0efa8df83400899ecf5ebb9e97e0fb00507b8b3",
        ),
        _spacy_model(
            "pt_core_news_md",
            "Portuguese",
            "CC BY-SA 4.0",
            37,
            "bda355a650643b045bac3a3f42a8d1eb2a41fa9a6727d6adc2d99732a2563c90",
        ),
        _WORDNET,
        _omw(
            "it",
            "MultiWordNet",
            "CC BY 3.0",
            "omw-1.4/ita/wn-data-ita.tab",
            "27281917e084877f5b7a97269c9c802a2023e5d8f596c76de4dfcfbfd8c5ed46",
        ),
        _omw(
            "fr",
            "WOLF",
            "CeCILL-C",
            "omw-1.4/fra/wn-data-fra.tab",
            "cdfe7bfe2180719591d7866d33e2a139b0da565a8a410ddfcf5ccfd12b147349",
        ),
        _omw(
            "es",
            "Multilingual Central Repository",
            "CC BY 3.0",
            "omw-1.4/mcr/wn-data-spa.tab",
            "844fe6c906c5040c086ff01a128401b07c6e5780c064497cff9576348b3138e7",
        ),
        _omw(
            "de",
            "Wiktionary's German words",
            "CC BY-SA 3.0",
            "extended_omw/wikt/wn-wikt-deu.tab",
            "0cd0e9cc19f45ff132f1fab4bb3c3eced6b89b36f12d331ce275092f395270f4",
        ),
        _omw(
            "nl",
            "Open Dutch WordNet",
            "CC BY-SA 4.0",
            "omw-1.4/nld/wn-data-nld.tab",
            "6d3381c0d6f5902757cdc0cda9155be9245458668b613b7b9351d5687ac687a4",
        ),
        _omw(
            "pt",
            "OpenWordnet-PT",
            "CC BY-SA 3.0",
            "omw-1.4/por/wn-data-por.tab",
            "713c29814a53d85bd2cd30c6b3848c708ad211858185ebc6b4390ae43b31400b",
        ),
    )
}

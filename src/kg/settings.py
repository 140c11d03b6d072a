"""`kg.toml`: what a project remembers between builds. Users may edit it."""

import io
import os
import re
import tomllib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args
from urllib.parse import quote

from kg import sense_methods
from kg.files import write_lasting
from kg.user_files import content_of, text_of
from ontoloom.errors import DocumentError, OntoloomError, UsageError
from ontoloom.extractors.languages import language

FILE_NAME = "kg.toml"
FORMAT = 1
STAGES = ("terms", "taxonomy", "similarity", "senses", "frames")
_NEED_THE_ENCODER = ("senses", "frames")
_FOR_EXPORTS = ("description", "licence", "version")
_KINDS = {
    str: "text in quotes",
    list: "a list in brackets",
    bool: "true or false, without quotes",
    int: "a whole number",
}
_LONG_KEY = re.compile(rb"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){100}""")
_TOO_DEEP = "it is nested far deeper than any setting"
_BACKSLASHES = ". Write a path that has backslashes in single quotes"


Role = Literal["document", "glossary", "reference"]


@dataclass(frozen=True)
class Source:
    """What was said of a file or folder when it was given."""

    lang: str | None = None
    role: Role = "document"
    text_column: tuple[str, ...] = ()


@dataclass
class Settings:
    base: str
    title: str
    only: list[str] = field(default_factory=lambda: list(STAGES))
    fast: bool = False
    gpu: bool = False
    workers: int | None = None
    sources: dict[str, Source] = field(default_factory=dict)
    """By absolute path."""
    extend: str | None = None
    """The absolute path of the ontology or thesaurus that the project extends."""
    description: str | None = None
    licence: str | None = None
    version: str | None = None
    senses: str = sense_methods.DEFAULT
    """A method's name, or the absolute path of a trained file."""

    @property
    def stages(self) -> list[str]:
        return [stage for stage in self.only if not (self.fast and stage in _NEED_THE_ENCODER)]

    def require_parser(self) -> None:
        if self.fast:
            raise OntoloomError("Collocations need the parser, which --fast skips. Run `kg build --no-fast`.")

    @classmethod
    def load(cls, folder: Path) -> "Settings":
        """The project's settings, or the defaults if it has none yet."""
        path = folder / FILE_NAME
        name = _composed(path_as_text(folder.resolve().name))
        defaults = cls(f"https://example.org/{quote(name, safe='')}/", name)
        if not path.exists():
            return defaults
        try:
            with path.open("rb") as file:
                return _parse(_toml(content_of(file)), defaults, folder)
        except (ValueError, DocumentError, UsageError) as error:
            raise OntoloomError(f"{path} cannot be used: {str(error).rstrip('.')}. Mend that file.") from None

    def save(self, folder: Path) -> None:
        """A file that says the same already is left as the user wrote it."""
        if (folder / FILE_NAME).exists() and self.load(folder) == self:
            return
        import tomli_w

        data: dict[str, Any] = {"format": FORMAT, "base": self.base, "title": self.title, "only": self.only}
        data |= {
            key: value for key, value in (("fast", self.fast), ("gpu", self.gpu), ("workers", self.workers)) if value
        }
        data |= {key: getattr(self, key) for key in ("extend", *_FOR_EXPORTS) if getattr(self, key)}
        data |= {} if self.senses == Settings.senses else {"senses": self.senses}
        data["sources"] = [
            {"path": path} | {key: value for key, value in vars(source).items() if value != getattr(Source, key)}
            for path, source in sorted(self.sources.items())
        ]
        if odd := re.search('"(.*[\ud800-\udfff].*)"', written := tomli_w.dumps(data)):
            raise UsageError(f"The name {path_as_text(odd[1])} is not valid UTF-8. Rename it, or give its folder.")
        write_lasting(folder / FILE_NAME, written.encode())


def checked_base(base: str) -> str:
    from pyoxigraph import NamedNode

    base = _composed(base if base.endswith(("/", "#", ":")) else base + "/")
    try:
        NamedNode(base + "concept/x")
    except ValueError as error:
        raise UsageError(
            f"The base {base!r} is not an absolute IRI ({error}). Give one like https://example.org/wind/."
        ) from None
    return base


def checked_stages(names: str | Iterable[str]) -> list[str]:
    wanted = set(re.findall(r"[^,\s]+", (names if isinstance(names, str) else ",".join(names)).lower()))
    if wanted == {"all"}:
        return list(STAGES)
    if not wanted or wanted - set(STAGES):
        unknown = ", ".join(sorted(wanted - set(STAGES)))
        raise UsageError(f"There is no stage named {unknown!r}. Choose from {', '.join(STAGES)}, or say 'all'.")
    return [stage for stage in STAGES if stage in wanted | {"terms"}]


def checked_columns(names: object) -> tuple[str, ...]:
    """One name or several. An empty one forgets the choice."""
    listed = [names] if isinstance(names, str) or not isinstance(names, Iterable) else names
    return tuple(filter(None, (str(name).strip() for name in listed)))


def checked_language(code: str | None) -> str | None:
    """None, for "detect it", or a supported code. "EN" and "en-GB" are "en"."""
    code = re.split("[-_]", (code or "auto").lower())[0]
    return None if code == "auto" else language(code).code


def path_as_text(name: str) -> str:
    """A file name may hold bytes and control characters that no export can."""
    return re.sub("[\x00-\x1f\ud800-\udfff\ufffe\uffff]", lambda odd: f"%{ord(odd[0]) & 0xFF:02X}", name)


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _toml(content: bytes) -> dict[str, Any]:
    """Text is not cleaned where that can be avoided, since a path must keep its very characters."""
    if _LONG_KEY.search(content.replace(b"\0", b"")):  # which tomllib reads in quadratic time
        raise UsageError(_TOO_DEEP)
    try:
        try:
            return tomllib.loads(content.decode("utf-8-sig"))
        except ValueError:
            return tomllib.loads(text_of(io.BytesIO(content)))
    except RecursionError:
        raise UsageError(_TOO_DEEP) from None
    except tomllib.TOMLDecodeError as error:
        is_escape = re.match(r"Unescaped '\\|Invalid hex|Escaped", str(error))
        raise UsageError(f"{error}{_BACKSLASHES * bool(is_escape)}") from None


def _path(written: str, folder: Path) -> str:
    if re.search("[\x00-\x1f]", written) and not os.path.lexists(folder / written):
        raise UsageError(f"the path {written!r} holds a control character{_BACKSLASHES}")
    return str((folder / os.path.expanduser(written)).resolve())  # noqa: PTH111 (Path's raises for "~$draft")


def _parse(data: dict[str, Any], defaults: Settings, folder: Path) -> Settings:
    version = data.pop("format", FORMAT)
    if type(version) is not int or version < 1:
        raise UsageError(f"format must be a whole number, such as {FORMAT}, not {version!r}")
    if version > FORMAT:
        raise OntoloomError(
            f"The project {folder} was written by a newer Ontoloom (format {version}). Upgrade Ontoloom."
        )
    kinds = {"base": str, "title": str, "only": list, "fast": bool, "gpu": bool, "workers": int, "sources": list}
    kinds |= dict.fromkeys(("extend", "senses", *_FOR_EXPORTS), str)
    if "license" in data and "licence" not in data:
        data["licence"] = data.pop("license")
    for key, value in data.items():
        if key not in kinds:
            raise UsageError(f"there is no setting {key!r}, only {', '.join(kinds)}")
        if type(value) is not kinds[key]:
            raise UsageError(f"{key} must be {_KINDS[kinds[key]]}")
    if data.get("workers", 0) < 0:
        raise UsageError("workers must be 1 or more, or 0 for one a core")
    return Settings(
        base=checked_base(data.get("base", defaults.base)),
        title=_composed(path_as_text(data.get("title", defaults.title))),
        only=checked_stages(map(str, data.get("only", STAGES))),
        fast=data.get("fast", False),
        gpu=data.get("gpu", False),
        workers=data.get("workers") or None,
        sources=dict(_parse_source(source, folder) for source in data.get("sources", [])),
        extend=_path(data["extend"], folder) if data.get("extend") else None,
        senses=sense_methods.spelt(data.get("senses", Settings.senses), folder),
        **{key: _composed(data[key]) for key in _FOR_EXPORTS if key in data},
    )


def _parse_source(source: Any, folder: Path) -> tuple[str, Source]:
    if isinstance(source, dict) and (misplaced := sorted(set(source) & set(Settings.__annotations__))):
        raise UsageError(f"{misplaced[0]} stands under a source. Move it above the first [[sources]]")
    known = {"path", *Source.__annotations__}
    if not (isinstance(source, dict) and isinstance(source.get("path"), str) and set(source) <= known):
        raise UsageError('each of the sources must be like { path = "docs" }, perhaps with lang, role or text_column')
    if (role := source.get("role", Source.role)) not in get_args(Role):
        raise UsageError(f"a source's role is one of {', '.join(get_args(Role))}, not {role!r}")
    said = Source(checked_language(str(source.get("lang", ""))), role, checked_columns(source.get("text_column", "")))
    return _path(source["path"], folder), said

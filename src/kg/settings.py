"""`kg.toml`: what a project remembers between builds. Users may edit it."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args
from urllib.parse import quote

from kg import sense_methods
from kg.files import write_lasting
from ontoloom.errors import DocumentError, OntoloomError, UsageError
from ontoloom.extractors.languages import language
from ontoloom.extractors.reading import decode_text

FILE_NAME = "kg.toml"
FORMAT = 1
STAGES = ("terms", "taxonomy", "similarity", "senses", "frames")
_NEED_THE_ENCODER = ("senses", "frames")
_FOR_EXPORTS = ("description", "licence", "version")


Role = Literal["document", "glossary", "reference"]


@dataclass(frozen=True)
class Source:
    """What was said of a file or folder when it was given."""

    lang: str | None = None
    role: Role = "document"


@dataclass
class Settings:
    base: str
    title: str
    only: list[str] = field(default_factory=lambda: list(STAGES))
    fast: bool = False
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

    @classmethod
    def load(cls, folder: Path) -> "Settings":
        """The project's settings, or the defaults if it has none yet."""
        path = folder / FILE_NAME
        name = path_as_text(folder.resolve().name)
        defaults = cls(f"https://example.org/{quote(name, safe='')}/", name)
        if not path.exists():
            return defaults
        try:
            return _parse(tomllib.loads(decode_text(path.read_bytes())), defaults, folder)
        except (tomllib.TOMLDecodeError, DocumentError, UsageError) as error:
            raise OntoloomError(f"{path} cannot be used: {str(error).rstrip('.')}. Mend that file.") from None

    def save(self, folder: Path) -> None:
        """A file that says the same already is left as the user wrote it."""
        if (folder / FILE_NAME).exists() and self.load(folder) == self:
            return
        import tomli_w

        data: dict[str, Any] = {"format": FORMAT, "base": self.base, "title": self.title, "only": self.only}
        data |= {key: value for key, value in (("fast", self.fast), ("workers", self.workers)) if value}
        data |= {key: getattr(self, key) for key in ("extend", *_FOR_EXPORTS) if getattr(self, key)}
        data |= {} if self.senses == Settings.senses else {"senses": self.senses}
        data["sources"] = [
            {"path": path} | {key: value for key, value in vars(source).items() if value != getattr(Source, key)}
            for path, source in sorted(self.sources.items())
        ]
        write_lasting(folder / FILE_NAME, tomli_w.dumps(data).encode())


def checked_base(base: str) -> str:
    from pyoxigraph import NamedNode

    base = base if base.endswith(("/", "#", ":")) else base + "/"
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


def checked_language(code: str | None) -> str | None:
    """None, for "detect it", or a supported code. "EN" and "en-GB" are "en"."""
    code = re.split("[-_]", (code or "auto").lower())[0]
    return None if code == "auto" else language(code).code


def path_as_text(name: str) -> str:
    """A file name may hold bytes and control characters that no export can."""
    return re.sub("[\x00-\x1f\ud800-\udfff\ufffe\uffff]", lambda odd: f"%{ord(odd[0]) & 0xFF:02X}", name)


def _parse(data: dict[str, Any], defaults: Settings, folder: Path) -> Settings:
    version = data.pop("format", FORMAT)
    if isinstance(version, int) and version > FORMAT:
        raise OntoloomError(
            f"The project {folder} was written by a newer Ontoloom (format {version}). Upgrade Ontoloom."
        )
    kinds = {"base": str, "title": str, "only": list, "fast": bool, "workers": int, "sources": list}
    kinds |= dict.fromkeys(("extend", "senses", *_FOR_EXPORTS), str)
    if "license" in data and "licence" not in data:
        data["licence"] = data.pop("license")
    for key, value in data.items():
        if key not in kinds:
            raise UsageError(f"there is no setting {key!r}, only {', '.join(kinds)}")
        if not isinstance(value, kinds[key]):
            raise UsageError(f"{key} must be of type {kinds[key].__name__}")
    return Settings(
        base=checked_base(data.get("base", defaults.base)),
        title=path_as_text(data.get("title", defaults.title)),
        only=checked_stages(map(str, data.get("only", STAGES))),
        fast=data.get("fast", False),
        workers=data.get("workers"),
        sources=dict(_parse_source(source, folder) for source in data.get("sources", [])),
        extend=str((folder / Path(data["extend"]).expanduser()).resolve()) if data.get("extend") else None,
        senses=sense_methods.spelt(data.get("senses", Settings.senses), folder),
        **{key: data[key] for key in _FOR_EXPORTS if key in data},
    )


def _parse_source(source: Any, folder: Path) -> tuple[str, Source]:
    if not (isinstance(source, dict) and "path" in source and set(source) <= {"path", "lang", "role"}):
        raise UsageError('each of the sources must be like { path = "docs" }, with a lang and a role if you wish')
    if (role := source.get("role", Source.role)) not in get_args(Role):
        raise UsageError(f"a source's role is one of {', '.join(get_args(Role))}, not {role!r}")
    return str((folder / str(source["path"])).resolve()), Source(checked_language(str(source.get("lang", ""))), role)

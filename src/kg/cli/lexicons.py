"""The commands that look things up in WordNet and FrameNet, with no project."""

from typing import Annotated

import typer

from kg.cli.listings import show
from kg.cli.options import Format, Lang, Listing
from kg.cli.terminal import TerminalProgress
from ontoloom.errors import UsageError


def wordnet(
    word: Annotated[str, typer.Argument(help="A word, or a sense such as dog.n.01 or 02084071-n.")],
    other: Annotated[str | None, typer.Argument(help="A second one, to measure how alike they are.")] = None,
    coarse: Annotated[bool, typer.Option("--coarse", help="Group the senses by lexicographer file.")] = False,
    relations: Annotated[bool, typer.Option("--relations", help="Hypernyms, parts, antonyms and so on.")] = False,
    paths: Annotated[bool, typer.Option("--paths", help="The ways to the top, or the shortest to OTHER.")] = False,
    measure: Annotated[
        str | None, typer.Option(help="Only path, leacock-chodorow, wu-palmer, resnik, lin or jiang-conrath.")
    ] = None,
    pos: Annotated[str | None, typer.Option(help="Only noun, verb, adj or adv.")] = None,
    lang: Lang = None,
    format: Format = Listing.TABLE,
) -> None:
    """Look up a word's senses, relations or paths in WordNet, or compare two words."""
    from kg import wordnet as look_up
    from kg.settings import checked_language
    from ontoloom.extractors import resources
    from ontoloom.extractors.languages import language

    _at_most_one(coarse=coarse, relations=relations, paths=paths, measure=measure is not None)
    if (coarse or relations) if other is not None else measure is not None:
        raise UsageError("--coarse and --relations take one word, and --measure takes two.")
    needed = language(checked_language(lang) or "en")
    resources.require_all([name for name in needed.resources if name != needed.spacy_model], TerminalProgress())
    if paths:
        show(
            look_up.paths(word, other, pos=pos, lang=lang),
            format,
            ("length", "names", "synsets"),
            in_table=("length", "names"),
        )
    elif other is not None:
        found = look_up.similarity(word, other, measure=measure, pos=pos, lang=lang)
        show(found, format, ("measure", "score", "synset", "name", "other", "other_name"))
    elif relations:
        columns = ("synset", "name", "relation", "target", "target_name", "definition")
        show(look_up.relations(word, pos=pos, lang=lang), format, columns, in_table=("name", "relation", *columns[4:]))
    elif coarse:
        show(
            look_up.coarse_senses(word, pos=pos, lang=lang), format, ("lexicographer_file", "count", "names", "synsets")
        )
    else:
        columns = ("synset", "name", "lexicographer_file", "count", "lemmas", "definition")
        show(
            look_up.senses(word, pos=pos, lang=lang),
            format,
            (*columns, "examples"),
            in_table=(*columns[:4], "definition"),
        )


def framenet(
    name: Annotated[str | None, typer.Argument(help="A frame, a word or a unit such as buy.v. With none, all.")] = None,
    roles: Annotated[bool, typer.Option("--roles", help="The frames' roles.")] = False,
    units: Annotated[bool, typer.Option("--units", help="The words that evoke them.")] = False,
    relations: Annotated[bool, typer.Option("--relations", help="Their relations to other frames.")] = False,
    format: Format = Listing.TABLE,
) -> None:
    """Look up frames, roles, lexical units or relations in FrameNet."""
    from kg import framenet as look_up

    _at_most_one(roles=roles, units=units, relations=relations)
    if roles:
        show(look_up.roles(name), format, ("frame", "role", "core", "requires", "excludes"))
    elif units:
        show(look_up.units(name), format, ("frame", "unit", "lemma", "pos"))
    elif relations:
        show(look_up.relations(name), format, ("frame", "relation", "other", "roles"))
    else:
        show(look_up.frames(name), format, ("frame", "core_roles", "parents", "units"))


def _at_most_one(**options: bool) -> None:
    if len(given := [f"--{name}" for name, is_given in options.items() if is_given]) > 1:
        raise UsageError(f"Give only one of {' and '.join(given)}.")


COMMANDS = (wordnet, framenet)

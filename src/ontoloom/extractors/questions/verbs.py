"""Which predicates state what a question's verb asks: paraphrases, event nouns, and other views of the same scene."""

from functools import cache, lru_cache
from typing import NamedTuple

from ontoloom.extractors.frames.framenet import RelationKind, framenet
from ontoloom.extractors.frames.targets import frames_of
from ontoloom.extractors.questions.phrases import OBJECT, SUBJECT
from ontoloom.extractors.questions.words import question_words
from ontoloom.extractors.wordnet import lexicon, wordnet

# The scenes whose views state one another. FrameNet has others that do not: Causation and Preventing share one.
_SCENES = {
    "Commerce_goods-transfer": "commerce",
    "Commerce_money-transfer": "commerce",
    "Employment_start": "hiring",
    "Import_export_scenario": "trade",
    "Temporary_transfer_scenario": "loan",
    "Transfer": "transfer",
}
_COMMON_SENSES = 2
_PERSONS = 18  # WordNet's noun.person
_PARAPHRASE, _SYNONYM, _RELATED = 0.92, 0.85, 0.8


class Likeness(NamedTuple):
    score: float
    asked_frame: str = ""
    stated_frame: str = ""
    """Both frames are given where they are views of one scene, as buying and selling are."""
    is_causative: bool = False
    """The sentence's object is the question's subject, as with "killed" and "died"."""
    particle: str = ""
    """The preposition that the sentence's object follows, as in "entered into"."""


@lru_cache(maxsize=50_000)
def likeness(asked: str, stated: str, code: str) -> tuple[Likeness, ...]:
    """Each way in which the verb `stated` may answer for the verb `asked`."""
    found = []
    if asked == stated:
        found.append(Likeness(1.0))
    elif stated in paraphrases(asked, code):
        found.append(Likeness(_PARAPHRASE))
    elif _are_synonyms(asked, stated, code):
        found.append(Likeness(_SYNONYM))
    else:
        found += [
            Likeness(_RELATED, one, other)
            for one, scene in _views(asked, code).items()
            for other, its_scene in _views(stated, code).items()
            if scene == its_scene and one != other
        ]
    if _causes(stated, asked, code):
        found.append(Likeness(_RELATED, is_causative=True))
    return tuple(found)


@lru_cache(maxsize=10_000)
def paraphrases(verb: str, code: str) -> frozenset[str]:
    return frozenset({verb}).union(*(group for group in question_words(code).paraphrases if verb in group))


@lru_cache(maxsize=10_000)
def kindred(verb: str, code: str) -> frozenset[str]:
    """Words of which a sentence that answers for the verb is likely to hold one."""
    verbs, words = set(paraphrases(verb, code)), lexicon(code)
    for scene in set(_views(verb, code).values()):
        others = {framenet().numbers[other] for other, (its, _) in _scene_roles().items() if its == scene}
        verbs |= {unit[:-2] for unit, frames in framenet().units.items() if others.intersection(frames)}
    for synset in map(wordnet().synset, _senses(verb, code) if words.ranked else ()):
        verbs |= {*synset.lemmas, *(noun for link in synset.related("+") for noun in wordnet().synset(link).lemmas[:1])}
    return frozenset(verbs)


@lru_cache(maxsize=50_000)
def verbs_behind(noun: str, code: str, *, of_person: bool = False) -> frozenset[str]:
    """The "acquire" of "acquisition"; or, `of_person`, the "own" of "owner"."""
    synsets = [wordnet().synset(sense) for sense in lexicon(code).senses(noun, "n")]
    links = [link for one in synsets if (one.lexicographer_file == _PERSONS) == of_person for link in one.related("+")]
    verbs = {link for link in links if link.endswith("v")}
    if lexicon(code).ranked:  # the link is between synsets, so the spelling tells which of their words are meant
        lemmas = {verb for link in verbs for verb in wordnet().synset(link).lemmas}
        return frozenset(verb for verb in lemmas if _shares_stem(verb, noun))
    stems = (noun[:size] for size in range(max(4, len(noun) - 7), len(noun)))
    guesses = (stem + ending for stem in stems for ending in question_words(code).infinitive_endings)
    return frozenset(verb for verb in guesses if not verbs.isdisjoint(lexicon(code).senses(verb, "v")))


def role_of(frame: str, function: str, code: str) -> str:
    """The role that FrameNet most often saw in this place of the frame's clauses."""
    attachment = {SUBJECT: "Ext", OBJECT: "Obj"}.get(function) or question_words(code).in_english.get(
        function, function
    )
    counts = framenet().valence(framenet().numbers[frame], attachment)
    return max(counts, key=counts.__getitem__, default="")


def in_scene(frame: str, role: str) -> str:
    """The name of a core role in the scene that the frame is a view of."""
    return _scene_roles()[frame][1].get(role, "")


def _shares_stem(verb: str, noun: str) -> bool:
    consonants = [[letter for letter in word if letter not in "aeiouy"][:2] for word in (verb, noun)]
    return verb[0] == noun[0] and (consonants[0] == consonants[1] or verb[:3] == noun[:3])


def _senses(verb: str, code: str) -> list[str]:
    words = lexicon(code)
    return words.senses(verb, "v")[: _COMMON_SENSES if words.ranked else None]


def _are_synonyms(asked: str, stated: str, code: str) -> bool:
    """A frame alone will not do: "rise" and "fall" have the same one."""
    own, other = _senses(asked, code), _senses(stated, code)
    shares_frame = not set(frames_of(asked, "v", code)).isdisjoint(frames_of(stated, "v", code))
    if not set(own).isdisjoint(other):
        return shares_frame or (lexicon(code).ranked and (own[0] in other or other[0] in own))
    broader = {above for sense in other[:1] for above in wordnet().synset(sense).related("@")}
    return shares_frame and lexicon(code).ranked and not broader.isdisjoint(own)


def _causes(stated: str, asked: str, code: str) -> bool:
    causes = (sense for verb in paraphrases(stated, code) for sense in _senses(verb, code))
    effects = {effect for sense in causes for effect in wordnet().synset(sense).related(">")}
    return any(not effects.isdisjoint(_senses(verb, code)) for verb in paraphrases(asked, code))


@lru_cache(maxsize=10_000)
def _views(verb: str, code: str) -> dict[str, str]:
    """The verb's frames that are views of a scene, each with the scene."""
    for verbs in ([verb], sorted(paraphrases(verb, code))):
        frames = (framenet().names[frame] for one in verbs for frame in frames_of(one, "v", code))
        if views := {frame: _scene_roles()[frame][0] for frame in frames if frame in _scene_roles()}:
            return views
    return {}


@cache
def _scene_roles() -> dict[str, tuple[str, dict[str, str]]]:
    facts, found = framenet(), {}
    for kind, view, scene, roles in facts.relations:
        if kind == RelationKind.PERSPECTIVE and scene in _SCENES and facts.valence(facts.numbers[view], "Ext"):
            core = facts.core_roles[facts.numbers[scene]]
            found[view] = _SCENES[scene], {own: its for own, its in roles if its in core}
    return found

"""The vocabulary of events, their values, the relations learnt from them, and their links to FrameNet and WordNet."""

from ontoloom.ontology.vocabulary import Declaration

_CLASS, _OBJECT, _DATA = "owl:Class", "owl:ObjectProperty", "owl:DatatypeProperty"
_ANNOTATION = "owl:AnnotationProperty"

OF_EVENTS: tuple[Declaration, ...] = (
    ("kg:Event", _CLASS, "described event", "An event or situation that a sentence describes."),
    ("kg:FrameEvent", _CLASS, "event by frame", "An event that is classed under a FrameNet frame."),
    ("kg:VerbEvent", _CLASS, "event by verb", "An event that no frame fits, classed under its own verb."),
    ("kg:role", _OBJECT, "role", "Links an event to something that takes part in it."),
    ("kg:source", _OBJECT, "reported by", "Who the text says has told of an event."),
    ("kg:relation", _OBJECT, "verb relation", "Links the subject of an asserted event straight to its object."),
    ("kg:context", _ANNOTATION, "context", "An earlier sentence that names what this event's sentence refers back to."),
    ("kg:predicate", _ANNOTATION, "predicate", "The dictionary form of the verb or noun that evokes an event."),
    ("kg:sense", _ANNOTATION, "sense", "The WordNet synset of an event's verb."),
    ("kg:value", _DATA, "value", "The number of an amount, with thousands and millions multiplied out."),
    ("kg:minValue", _DATA, "least value", "The lower end of a range, or a lower bound."),
    ("kg:maxValue", _DATA, "greatest value", "The upper end of a range, or an upper bound."),
    ("kg:count", _DATA, "count", "How many things a plural phrase stands for."),
    ("kg:minCount", _DATA, "least count", "How many things a plural phrase stands for at least."),
    ("kg:maxCount", _DATA, "greatest count", "How many things a plural phrase stands for at most."),
    ("kg:unit", _DATA, "unit", "The unit of an amount, as Unicode's CLDR identifies it."),
    ("kg:currency", _DATA, "currency", "The ISO 4217 code of an amount of money."),
    ("kg:date", _DATA, "date", "The start of the day, month or year that a phrase names."),
    ("kg:precision", _DATA, "precision", "Whether a date names a day, a month or a year."),
    ("kg:approximate", _ANNOTATION, "approximate", "The text hedges the number, as with 'about'."),
    ("kg:ambiguous", _ANNOTATION, "ambiguous", "The figures or the unit can be read in more than one way."),
    ("schema:domainIncludes", _ANNOTATION, "domain includes", ""),
    ("schema:rangeIncludes", _ANNOTATION, "range includes", ""),
    ("kg:prefersSubject", _ANNOTATION, "prefers subject", "The class or synset most typical of a relation's subjects."),
    ("kg:prefersObject", _ANNOTATION, "prefers object", "The class or synset most typical of a relation's objects."),
    ("kg:valency", _ANNOTATION, "valency", "A set of complements that the verb is used with."),
    ("kg:usesFrame", _ANNOTATION, "uses frame", "A frame that this one has as its background."),
    ("kg:perspectiveOn", _ANNOTATION, "perspective on", "A neutral frame that this one is a view of."),
    ("kg:subframeOf", _ANNOTATION, "subframe of", "A complex frame that this one is a step of."),
    ("kg:precedes", _ANNOTATION, "precedes", "The next step of a complex frame."),
    ("kg:causativeOf", _ANNOTATION, "causative of", "The frame of what this one brings about."),
    ("kg:inchoativeOf", _ANNOTATION, "inchoative of", "The frame of the state that this one is the start of."),
    ("kg:correspondsTo", _ANNOTATION, "corresponds to", "The same participant in the neutral or the resulting frame."),
)

ARGUMENTS = {
    "ARG0": "Who or what acts: as a rule, the subject of the active verb.",
    "ARG1": "What is acted on, or changes: as a rule, the object.",
    "ARG2": "A third party, such as a recipient or an instrument.",
}

OF_WORDNET: tuple[Declaration, ...] = (
    ("gwn:hypernym", _ANNOTATION, "hypernym", ""),
    ("gwn:instance_hypernym", _ANNOTATION, "instance hypernym", ""),
    ("gwn:mero_part", _ANNOTATION, "part meronym", ""),
    ("gwn:mero_member", _ANNOTATION, "member meronym", ""),
    ("gwn:mero_substance", _ANNOTATION, "substance meronym", ""),
    ("gwn:antonym", _ANNOTATION, "antonym", ""),
    ("gwn:entails", _ANNOTATION, "entails", ""),
    ("gwn:causes", _ANNOTATION, "causes", ""),
)

"""Short texts as corpora and as folders."""

from pathlib import Path

from ontoloom.extractors import analyser, reading
from ontoloom.extractors.analysis import Analysis
from ontoloom.extractors.corpus import Corpus, Document

EXAMPLES = Path(__file__).parent.parent / "examples"

TURBINES = (
    "An offshore wind turbine stands on a monopile foundation. The rotor blades of a wind turbine turn the main shaft, "
    "and the gearbox drives the generator. Wind turbines need regular maintenance. Acme bought two offshore wind "
    "turbines. Acme did not acquire Globex."
)
PUMPS = (
    "A centrifugal pump moves water with an impeller. The impeller of the centrifugal pump sits in a volute casing. "
    "Cavitation damages the impeller when the suction pressure falls. Zyxwell sold three centrifugal pumps."
)
RIFIUTI = (
    "La raccolta differenziata riduce i rifiuti urbani che finiscono in discarica. L'incenerimento dei rifiuti "
    "pericolosi avviene in un impianto autorizzato. I rifiuti pericolosi non vanno mescolati con i rifiuti urbani."
)


def document(text, language="en", depth=analyser.Depth.STATES, **more):
    text = reading.clean_text(text)
    parts = [analyser.analyse(passage, language, depth) for passage in analyser.passages(text)]
    return Document("text", text, Analysis.join(parts), **more)


def corpus(text, language="en", depth=analyser.Depth.STATES):
    return Corpus([document(text, language, depth)], language)


def folder(path, **texts):
    """A folder with a .txt file for each keyword."""
    path.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (path / f"{name}.txt").write_text(text, encoding="utf-8")
    return path


def exported(project):
    """The whole graph, as bytes."""
    path = project.path.with_name(f"{project.path.name}.nq")
    project.export(path, part="all")
    return path.read_bytes()


def conllu(short):
    """From lines of ID FORM LEMMA UPOS FEATS HEAD DEPREL MISC, with spaces between. The last may be left off."""

    def line(text):
        cells = [*text.split(" "), *"_" * 8]
        return "\t".join([*cells[:4], "_", *cells[4:7], "_", cells[7]]) if text[:1].isdigit() else text

    return "\n".join(map(line, short.split("\n")))

"""Term extraction on ACTER and ATE-IT, at the default cut-off."""

from pathlib import Path
from statistics import mean

from benchmarks.taxonomy import LABELS
from benchmarks.term_data import ACTER_DOMAINS, ACTER_LANGUAGES, acter, ate_it
from ontoloom.extractors.analyser import Depth
from ontoloom.extractors.findings import Findings
from ontoloom.extractors.terms import Terminology
from training.term_ranker import all_examples, fast_examples, fit

PEERS = {
    "pyate 0.5.5": (27.2, 30.3, 25.0),
    "textacy 0.13 TextRank": (26.3, 29.5, 21.1),
    "YAKE 0.7.3": (20.7, 25.1, 25.6),
}


def scores(labelled, ranker):
    return labelled.scores(form for term in Terminology(labelled.corpus, ranker=ranker).terms for form in term.forms)


def marked_scores(labelled, ranker):
    """ATE-IT lists no nested terms, so it is scored on what the indexed documents mark."""
    terminology = Terminology(labelled.corpus, ranker=ranker)
    mentions, marked = terminology.candidates.mentions, terminology.marked()
    return labelled.scores(map(terminology.corpus.text, mentions.start[marked], mentions.end[marked]))


def classes(gold, domain, sets):
    findings = Findings(acter(gold, "en", domain).corpus)
    findings.terminology = Terminology(findings.corpus, ranker=fit([s for s in sets if s.domain != domain], "en"))
    return {term.label for term in findings.taxonomy.classes}


def labelled_classes(domain):
    _, *rows = (LABELS / f"classes-{domain}.tsv").read_text(encoding="utf-8").splitlines()
    return {label: verdict == "1" for label, verdict in (row.split("\t") for row in rows)}


def run(gold: Path) -> None:
    sets = all_examples(gold)
    print("ACTER with named entities, F1. Each ranker is fitted without the scored domain, in any language.")
    print(f"{'':44}{''.join(f'{name:>7}' for name in (*ACTER_DOMAINS, 'mean', 'prec.', 'recall'))}")
    runs = [(f"Ontoloom, {language}", language, Depth.STATES, sets) for language in ACTER_LANGUAGES]
    for name, language, depth, its_sets in [*runs, ("Ontoloom --fast, en", "en", Depth.TAGS, fast_examples(gold))]:
        results = [
            scores(acter(gold, language, domain, depth), fit([s for s in its_sets if s.domain != domain], language))
            for domain in ACTER_DOMAINS
        ]
        precision, recall, f1 = zip(*results, strict=True)
        _row(name, *f1, mean(f1), mean(precision), mean(recall))
    for peer, f1 in PEERS.items():
        _row(f"{peer}, en, best cut-off (*)", *f1, mean(f1))

    print(f"\n{'Classes that are concepts, model-labelled':42}{'found':>7}{'labelled':>10}{'real':>7}{'still':>7}")
    for domain in ("wind", "corp"):
        found, verdicts = classes(gold, domain, sets), labelled_classes(domain)
        print(
            f"{domain:42}{len(found):7}{len(verdicts):10}{mean(verdicts.values()):7.0%}{len(found & set(verdicts)):13}"
        )

    print(f"\n{'ATE-IT development set, unique terms':44}{'prec.':>7}{'recall':>7}{'F1':>7}")
    development = ate_it(gold, "dev")
    _row(
        "Ontoloom, fitted on ACTER alone",
        *marked_scores(development, fit([s for s in sets if s.language != "it"], None)),
    )
    _row("Ontoloom, with ATE-IT's training set", *marked_scores(development, fit(sets, "it")))
    print("(*) Measured earlier, not in this run. On ATE-IT's test set, a zero-shot LLM has 46.9, the best entry 58.1.")


def _row(name, *figures):
    print(f"{name:44}{''.join(f'{figure:7.1f}' for figure in figures)}", flush=True)

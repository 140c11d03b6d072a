import java.io.File;
import java.nio.file.Files;
import java.util.Set;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.formats.*;
import org.semanticweb.owlapi.io.StringDocumentSource;
import org.semanticweb.owlapi.model.*;
import org.semanticweb.owlapi.util.OWLEntityRemover;
import org.semanticweb.owlapi.util.OWLEntityRenamer;

/**
 * Edits ontologies with the calls that Protégé makes, following a script. Its lines: "open FILE", "save FILE SYNTAX",
 * "delete NAME", "rename NAME NAME", and "+ AXIOM" or "- AXIOM" in functional syntax.
 */
public class Edit {
    static OWLOntology ontology;
    static String base;

    public static void main(String[] arguments) throws Exception {
        for (String line : Files.readAllLines(new File(arguments[0]).toPath())) {
            String[] words = line.strip().split(" ");
            switch (words[0]) {
                case "open" -> {
                    ontology = OWLManager.createOWLOntologyManager().loadOntologyFromOntologyDocument(new File(words[1]));
                    base = ontology.getOntologyID().getOntologyIRI().get().toString();
                }
                case "save" -> save(new File(words[1]), words[2]);
                case "delete" -> {
                    OWLEntityRemover remover = new OWLEntityRemover(Set.of(ontology));
                    ontology.entitiesInSignature(iri(words[1])).toList().forEach(entity -> entity.accept(remover));
                    ontology.applyChanges(remover.getChanges());
                }
                case "rename" -> ontology.applyChanges(new OWLEntityRenamer(ontology.getOWLOntologyManager(), Set.of(ontology))
                        .changeIRI(iri(words[1]), iri(words[2])));
                case "+" -> ontology.add(axiom(line));
                case "-" -> {
                    OWLAxiom wanted = axiom(line);
                    var found = ontology.axioms().filter(axiom -> axiom.equalsIgnoreAnnotations(wanted)).toList();
                    if (found.isEmpty()) throw new IllegalArgumentException("No such axiom: " + line);
                    ontology.remove(found);
                }
                case "" -> { }
                default -> throw new IllegalArgumentException(line);
            }
        }
    }

    static IRI iri(String name) {
        return IRI.create(base + name.replaceFirst("^:", "").replace(':', '/'));
    }

    static OWLAxiom axiom(String line) throws Exception {
        String text = "Prefix(:=<" + base + ">) Prefix(concept:=<" + base + "concept/>) Prefix(entity:=<" + base + "entity/>) "
                + "Prefix(kg:=<https://w3id.org/ontoloom#>) Prefix(skos:=<http://www.w3.org/2004/02/skos/core#>) "
                + "Ontology(" + line.strip().substring(1) + ")";
        var source = new StringDocumentSource(text, "urn:axiom", new FunctionalSyntaxDocumentFormat(), null);
        return OWLManager.createOWLOntologyManager().loadOntologyFromOntologyDocument(source).axioms().findAny().get();
    }

    static void save(File file, String syntax) throws Exception {
        PrefixDocumentFormat format = switch (syntax) {
            case "rdfxml" -> new RDFXMLDocumentFormat();
            case "turtle" -> new TurtleDocumentFormat();
            default -> new OWLXMLDocumentFormat();
        };
        format.copyPrefixesFrom(ontology.getFormat().asPrefixOWLDocumentFormat());
        ontology.saveOntology(format, IRI.create(file));
    }
}

import java.io.File;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.formats.*;
import org.semanticweb.owlapi.model.*;

/** Saves an ontology in each of Protégé's syntaxes, always as .owl. Prints the axiom types that it has none of. */
public class SaveAs {
    public static void main(String[] arguments) throws Exception {
        OWLOntology ontology =
                OWLManager.createOWLOntologyManager().loadOntologyFromOntologyDocument(new File(arguments[0]));
        PrefixDocumentFormat[] formats = {
            new RDFXMLDocumentFormat(), new OWLXMLDocumentFormat(), new TurtleDocumentFormat(),
            new ManchesterSyntaxDocumentFormat(), new FunctionalSyntaxDocumentFormat()
        };
        for (PrefixDocumentFormat format : formats) {
            format.copyPrefixesFrom(ontology.getFormat().asPrefixOWLDocumentFormat());
            String name = format.getClass().getSimpleName().replace("DocumentFormat", ".owl");
            ontology.saveOntology(format, IRI.create(new File(arguments[1], name)));
        }
        AxiomType.AXIOM_TYPES.stream().filter(type -> ontology.getAxiomCount(type) == 0).forEach(System.out::println);
    }
}

import java.io.File;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.profiles.OWL2DLProfile;

/** Loads a file as Protégé does. Prints each OWL 2 DL violation and each triple that the OWL API could not place. */
public class ProfileCheck {
    public static void main(String[] arguments) throws Exception {
        OWLOntology ontology =
                OWLManager.createOWLOntologyManager().loadOntologyFromOntologyDocument(new File(arguments[0]));
        new OWL2DLProfile().checkOntology(ontology).getViolations().forEach(System.out::println);
        ontology.getFormat().getOntologyLoaderMetaData().ifPresent(found -> found.getUnparsedTriples()
                .forEach(triple -> System.out.println("Unparsed: " + triple)));
    }
}

import java.net.URL;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.profiles.OWL2DLProfile;

/** For each URL, prints what Protégé would load from it, and how the answer to a bare URLConnection starts. */
public class OpenFromUrl {
    public static void main(String[] urls) throws Exception {
        for (String url : urls) {
            report(OWLManager.createOWLOntologyManager().loadOntologyFromOntologyDocument(IRI.create(url)));
            byte[] bare = new URL(url).openStream().readAllBytes();
            System.out.println(new String(bare, 0, 5));
        }
    }

    static void report(OWLOntology ontology) {
        System.out.println(String.join("\t",
                ontology.getOntologyID().getOntologyIRI().get().toString(),
                ontology.getFormat().getKey(),
                "" + ontology.classesInSignature().count(),
                "" + new OWL2DLProfile().checkOntology(ontology).getViolations().size()));
    }
}

"""How words keep company: measures of association, concordances, word sketches and fixed expressions."""

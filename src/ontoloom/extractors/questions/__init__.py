"""Questions: reading one, and finding the phrase of a sentence that answers it."""

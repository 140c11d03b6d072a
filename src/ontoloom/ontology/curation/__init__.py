"""The user's decisions: how they are written, how they change the extracted graph, and how edits become them."""

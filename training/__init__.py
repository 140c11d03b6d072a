"""Scripts that make the files in the package's model folder."""

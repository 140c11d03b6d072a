"""Classifiers on tree kernels, trained on the user's own files. No project is needed."""

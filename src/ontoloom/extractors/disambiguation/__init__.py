"""The classic ways to tell a word's senses apart, a module each, behind the interface in `method`."""

"""A host's own words: the table that they correct, files, and the lists that are saved."""

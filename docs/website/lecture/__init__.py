"""A teacher's own lecture: a deck, a sheet with its key, and a quiz, all made from one notebook."""

"""Exercises as a file of questions that Moodle imports."""

"""Checking a student's own figures and choices against the working."""

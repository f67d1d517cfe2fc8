"""Homework: a different worksheet for each student, and its marking."""

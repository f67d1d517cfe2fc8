"""Comparing another program's tree with ours.

The code calls the given tree "theirs". The reader is told of it as "yours".
"""

"""The learner, and the account that it gives of what it did.

It works on a whole level of the tree at once, because calling numpy node by node is slow. The
batches and record arrays that this takes stay inside: what leaves is about one node at a time.
"""

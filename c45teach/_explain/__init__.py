"""What is said about a tree, in a file for each topic."""

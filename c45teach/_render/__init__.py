"""Documents: the blocks that they are made of, and a file for each format that sets them."""

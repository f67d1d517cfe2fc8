"""The lessons' exercises, whose answers come from the public calls."""

"""Build the website with `python -m docs.website [FOLDER]`, or name another command first."""

import sys
from importlib import import_module

COMMANDS = {"serve": "docs.website.serve", "lecture": "docs.website.lecture.command"}

if __name__ == "__main__":
    # Only the chosen command is imported, as serving needs nothing that building installs.
    arguments = sys.argv[1:]
    if arguments and arguments[0] in COMMANDS:
        import_module(COMMANDS[arguments[0]]).main(arguments[1:])
    else:
        import_module("docs.website.building").main(arguments)

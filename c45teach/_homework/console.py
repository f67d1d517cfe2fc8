"""What the commands say to the teacher when something is amiss."""

import sys

from tqdm import tqdm


def print_warning(message: str) -> None:
    tqdm.write(message, sys.stderr)  # without breaking a progress bar

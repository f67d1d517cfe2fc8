"""The parts that let a browser run the package, each pinned, and how they are fetched."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

DOWNLOADS = Path(__file__).with_name("downloads")  # kept between builds, and ignored by git
# Pyodide's Python, and the tag of the wheels that are built for it.
WHEEL_OPTIONS = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]


class MissingPartError(Exception):
    """A part could not be fetched. The site can be built without the parts."""


@dataclass(frozen=True)
class Part:
    name: str
    version: str
    file_name: str
    sha256: str

    @property
    def path(self) -> Path:
        return DOWNLOADS / self.file_name

    def matches(self, file: Path) -> bool:
        """Whether the file is there, and is the one that was pinned."""
        return file.is_file() and hashlib.sha256(file.read_bytes()).hexdigest() == self.sha256

    def command(self) -> list[str]:
        """The command that downloads it into the current folder, from the user's own registry."""
        if self.file_name.endswith(".whl"):
            pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
            return [*pip, *WHEEL_OPTIONS, f"{self.name}=={self.version}"]
        npm = shutil.which("npm")
        if npm is None:
            raise MissingPartError("npm is not on PATH. It comes with Node.js.")
        return [npm, "pack", "--ignore-scripts", f"{self.name}@{self.version}"]

    def fetch(self) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            done = subprocess.run(
                self.command(), cwd=scratch, capture_output=True, errors="replace", check=False
            )
            if done.returncode:
                raise MissingPartError(f"{self.name} could not be fetched:\n{done.stderr.strip()}")
            fetched = Path(scratch, self.file_name)
            if not self.matches(fetched):
                raise ValueError(f"The registry's {self.file_name} does not have the pinned hash.")
            DOWNLOADS.mkdir(exist_ok=True)
            shutil.copyfile(fetched, self.path)


PYODIDE = Part(
    "pyodide",
    "314.0.8",
    "pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
VIZ = Part(
    "@viz-js/viz",
    "3.31.0",
    "viz-js-viz-3.31.0.tgz",
    "7dc0189874849cca2fed7cbe88bf334cd0e6e012db16657794a812ad6f2b8c70",
)
WHEELS = [
    Part(
        "numpy",
        "2.6.0",
        "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    ),
    Part(
        "graphviz",
        "0.21",
        "graphviz-0.21-py3-none-any.whl",
        "54f33de9f4f911d7e84e4191749cac8cc5653f815b06738c54db9a15ab8b1e42",
    ),
    Part(
        "lazy-loader",
        "0.6",
        "lazy_loader-0.6-py3-none-any.whl",
        "77253be3391b06124a0e16105bd663b6c54470af1a9ca8e1cf026f38d58ed056",
    ),
    Part(
        "chardet",
        "7.7.0",
        "chardet-7.7.0-py3-none-any.whl",
        "11cf9b719ea3675a2a7d8a3071bbe4d7ea24b26bfe39a51588d515ddd05cacad",
    ),
]
PARTS = [PYODIDE, VIZ, *WHEELS]


def missing_parts() -> list[Part]:
    return [part for part in PARTS if not part.matches(part.path)]


def fetch_parts() -> None:
    """Fetch what is missing. If that cannot be done, say what the site will lack."""
    try:
        for part in missing_parts():
            part.fetch()
    except MissingPartError as error:
        print(
            f"{error}\nThe site is built without Python for the browser: the solver shows only "
            "its example, and lesson 13's tasks link to the notebook.",
            file=sys.stderr,
        )

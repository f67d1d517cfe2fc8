"""Write the site's one copy of the solver's scripts, and of the Python that they load."""

import base64
import hashlib
import io
import json
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from docs.website.edition import ROOT
from docs.website.package import compiled_catalogue, languages
from docs.website.solver.parts import PYODIDE, VIZ, WHEELS, Part, missing_parts

HERE = Path(__file__).parent
OWN_SOURCES = [
    "c45teach/**/*.py",
    "c45teach/__init__.pyi",
    "c45teach/_draw/letter_widths.json",
    "docs/website/blocks.py",
    "docs/website/package.py",
    "docs/website/wordings.py",
    "docs/website/solver/browser/*.py",
]
PYODIDE_FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]
UNUSED_FOLDERS = {"tests", "f2py"}
UNUSED_ENDINGS = {".pyi", ".pxd", ".h", ".a"}

Files = dict[str, bytes]  # by name


def fingerprint(files: Files) -> str:
    """Changes with the files. In an address, it stops a browser from mixing two builds."""
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(files[name])
    return digest.hexdigest()[:10]


def scripts() -> Files:
    return {path.name: path.read_bytes() for path in (HERE / "static").iterdir()}


def npm_file(part: Part, name: str) -> bytes:
    with tarfile.open(part.path) as archive:
        file = archive.extractfile(f"package/{name}")
        assert file is not None  # as it would be for a folder
        return file.read()


def wheel_files() -> Iterator[tuple[PurePosixPath, bytes]]:
    for wheel in WHEELS:
        with ZipFile(wheel.path) as archive:
            for entry in archive.infolist():
                if not entry.is_dir():
                    yield PurePosixPath(entry.filename), archive.read(entry)


def libraries() -> Files:
    """The wheels, without their tests and what only a compiler reads."""
    return {
        str(path): content
        for path, content in wheel_files()
        if UNUSED_FOLDERS.isdisjoint(path.parts) and path.suffix not in UNUSED_ENDINGS
    }


def own_code() -> Files:
    """The package as it is, its compiled catalogues, and the Python that answers the page."""
    paths = [path for pattern in OWN_SOURCES for path in ROOT.glob(pattern)]
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    for language in languages()[1:]:
        files[f"c45teach/_locale/{language}.mo"] = compiled_catalogue(language)
    return files


def zipped(files: Files) -> bytes:
    """The same files always give the same bytes."""
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)
    return content.getvalue()


def licences() -> bytes:
    """The licences of all that is shipped. The npm packages do not carry their own."""
    texts = {path.stem: path.read_bytes() for path in sorted(HERE.glob("licences/*.txt"))}
    texts["c45teach"] = (ROOT / "LICENSE").read_bytes()
    for path, content in wheel_files():
        if path.parts[1:2] == ("licenses",):
            texts[str(path)] = content
    return b"\n\n".join(f"==== {name} ====\n\n".encode() + text for name, text in texts.items())


def write_files(files: Files, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)


def bytecode(files: Files) -> Files:
    """The modules that are imported at the start, compiled. That halves the time to start."""
    node = shutil.which("node")
    if node is None:  # the parts were fetched elsewhere, and run uncompiled
        return {}
    with tempfile.TemporaryDirectory() as scratch:
        write_files(files, Path(scratch))
        command = [node, str(HERE / "compiling.mjs")]
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
        if done.returncode:
            raise ValueError(f"Node could not start the solver's Python:\n{done.stderr[-2000:]}")
        compiled = json.loads(Path(scratch, "bytecode.json").read_bytes())
    return {name: base64.b64decode(code) for name, code in compiled.items()}


def with_bytecode(content: bytes, compiled: Files) -> bytes:
    """A zip file, with each module that has been compiled in place of its source."""
    files = {}
    with ZipFile(io.BytesIO(content)) as archive:
        for name in archive.namelist():
            if name in compiled:
                files[f"{name}c"] = compiled[name]
            else:
                files[name] = archive.read(name)
    return zipped(files)


def served_parts(package: Files) -> Files:
    """All that the worker loads but the package, which stays as source so that it can be quoted."""
    parts = {name: npm_file(PYODIDE, name) for name in PYODIDE_FILES}
    parts["viz.js"] = npm_file(VIZ, "dist/viz.js")
    parts["libraries.zip"] = zipped(libraries())
    compiled = bytecode(parts | package)
    for name in ["libraries.zip", "python_stdlib.zip"]:
        parts[name] = with_bytecode(parts[name], compiled)
    # Some servers know .js, but not .mjs.
    return {name.replace(".mjs", ".js"): content for name, content in parts.items()}


def write_runtime(folder: Path) -> None:
    shutil.copytree(HERE / "static", folder, dirs_exist_ok=True)
    if missing_parts():
        return
    package = {"c45teach.zip": zipped(own_code())}
    parts = served_parts(package)
    downloads = [content for name, content in (parts | package).items() if not name.endswith(".js")]
    parts_folder = f"{fingerprint(parts)}/"
    manifest = {
        "parts": parts_folder,
        "package": f"c45teach.zip?v={fingerprint(package)}",
        "bytes": sum(map(len, downloads)),  # scripts are imported, which shows no progress
    }
    notes = {"manifest.json": json.dumps(manifest).encode(), "licences.txt": licences()}
    write_files(package | notes, folder / "python")
    write_files(parts, folder / "python" / parts_folder)

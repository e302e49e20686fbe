"""Packs Python, and our code, into the files that static/pyodide-boot.js loads.

A part is gzip under the suffix .bin, which every host serves and none has to understand. Its name
holds its digest, so a browser keeps it for as long as it does not change.
"""

import base64
import gzip
import hashlib
import importlib.metadata
import importlib.util
import io
import json
import shutil
import zipfile
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from matchwits._files import FilePath
from matchwits._i18n import _
from matchwits.errors import MatchwitsError
from matchwits.site._cache import cached, digest
from matchwits.site._downloads import Say, read_pyodide, run

Files = dict[str, bytes]

HERE = Path(__file__).parent
NOT_FOR_BROWSERS = ("cli/", "server/", "site/", "__main__.py")
NOT_CODE = (".pyc", ".pyi", ".so", ".pyd", ".c", ".typed", ".po", ".pot", ".tmp")
# Copied from this installation: both are plain Python, and MarkupSafe has no wheel for browsers.
LIBRARIES = ("jinja2", "markupsafe")


def python_files(pyodide: FilePath) -> dict[str, bytes]:
    """What a page needs to start Python, by address from the page. Nothing is downloaded.

    Raises MatchwitsError if the folder `pyodide` does not hold a Pyodide that fits.
    """
    return pack_python(read_pyodide(pyodide), {}, lambda news: None)


def pack_python(pyodide: Files, extras: Mapping[str, Files], say: Say) -> Files:
    """`extras` are packages, by the name they are imported by, to be fetched only when wanted."""
    archives = {"stdlib": zipped(unzipped(pyodide["python_stdlib.zip"])), "app": zipped(_bundle())}
    archives |= {name: zipped(files) for name, files in extras.items()}
    # Compiling would only copy a package that is all machine code.
    plain = {n: a for n, a in archives.items() if not any(".so" in f for f in extras.get(n, ()))}
    archives |= _compiled(pyodide, plain, say)
    files: Files = {}

    def add(name: str, suffix: str, data: bytes) -> dict[str, object]:
        address = f"python/{name}-{digest(data)}.{suffix}"
        files[address] = data
        integrity = f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"
        return {"address": address, "size": len(data), "integrity": integrity}

    def part(name: str, data: bytes) -> dict[str, object]:
        return add(name, "bin", cached(f"gzip-{digest(data)}", lambda: _squeezed(data)))

    parts = {
        "info": json.loads(pyodide["pyodide-lock.json"])["info"],
        "core": {
            "loader": part("loader", pyodide["pyodide.mjs"]),
            "glue": part("glue", pyodide["pyodide.asm.mjs"]),
            "wasm": part("wasm", pyodide["pyodide.asm.wasm"]),
            "stdlib": part("stdlib", archives["stdlib"]),
            "app": part("app", archives["app"]),
        },
        "extras": {name: part(name, archives[name]) for name in extras},
    }
    return files | {"static/python-parts.js": f"export default {json.dumps(parts)};\n".encode()}


def _squeezed(data: bytes) -> bytes:
    return gzip.compress(data, 7, mtime=0)


def _bundle() -> Files:
    ours = files_under(HERE.parent)
    files = {f"matchwits/{n}": d for n, d in ours.items() if not n.startswith(NOT_FOR_BROWSERS)}
    files = {name: data for name, data in files.items() if "/static/" not in name}
    files["matchwits/site/_in_worker.py"] = ours["site/_in_worker.py"]
    for library in LIBRARIES:
        spec = importlib.util.find_spec(library)
        assert spec and spec.origin
        files |= {f"{library}/{n}": d for n, d in files_under(Path(spec.origin).parent).items()}
    return files


def files_under(folder: Path) -> Files:
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if path.is_file()
        and "__pycache__" not in name
        and not path.name.startswith(".")
        and not name.endswith(NOT_CODE)
    }


def _compiled(pyodide: Files, archives: Files, say: Say) -> Files:
    """The archives with bytecode for source, made by this very Pyodide under Node."""
    tools = {name: (HERE / name).read_bytes() for name in ("compile.mjs", "_compile.py")}
    inputs = pyodide | tools | {"archives.zip": zipped(archives)}

    def compile_them() -> bytes:
        node = shutil.which("node") or shutil.which("nodejs")
        if node is None:
            raise MatchwitsError(_("Node.js is not installed."))
        say(_("Compiling, so that the site starts quickly…"))
        with TemporaryDirectory(prefix="matchwits-") as folder:
            for name, data in inputs.items():
                Path(folder, name).write_bytes(data)
            if trouble := run([node, "compile.mjs"], folder):
                raise MatchwitsError(trouble)
            return Path(folder, "compiled.zip").read_bytes()

    try:
        return unzipped(cached(f"compiled-{digest(*inputs.values())}", compile_them))
    except (MatchwitsError, OSError) as error:
        say(_("The site will start more slowly, as it is not compiled: {why}").format(why=error))
        return {}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Uncompressed, as gzip does better with the whole. The same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()


def unzipped(data: bytes) -> Files:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    except zipfile.BadZipFile:
        raise MatchwitsError(_("This copy of Pyodide is damaged. Download it again.")) from None


def library_licences() -> Files:
    return {
        f"{file.parts[0]}/{file.name}": file.read_binary()
        for library in LIBRARIES
        for file in importlib.metadata.files(library) or ()
        if "LICEN" in file.name
    }

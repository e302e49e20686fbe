"""The project as a whole: the wheel and the docs."""

import doctest
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import click
import pytest
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo

from matchwits.cli import main

ROOT = Path(__file__).parents[1]
DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel, unpacked away from the checkout."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "lib")
    return folder / "lib"


def run_from(lib, code, *flags, **env):
    env = os.environ | {"PYTHONPATH": str(lib)} | env
    command = [sys.executable, *flags, "-c", code]
    return subprocess.run(
        command, env=env, cwd=lib, check=True, capture_output=True
    ).stdout.decode()


def test_the_wheel_holds_every_file_of_the_package(installed):
    def files(folder):
        found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
        return {path for path in found if "__pycache__" not in path.parts}

    assert files(ROOT / "src" / "matchwits") <= files(installed / "matchwits")


def test_the_wheel_asks_for_what_is_imported_late(installed):
    metadata = next(installed.glob("*.dist-info/METADATA")).read_text()
    required = re.findall(r"^Requires-Dist: ([\w-]+)[^;]*?$", metadata, re.MULTILINE)
    assert {"charset-normalizer", "openpyxl", "typst"} <= set(required)


def test_the_library_needs_only_the_standard_library(installed):
    code = """
import matchwits, matchwits.analysis, matchwits.languages
machine = matchwits.preset("ladder", seed=1)
print(matchwits.analysis.forecast(machine, "perfect").method, machine._repr_svg_()[:4])
"""
    assert run_from(installed, code, "-S").split() == ["exact", "<svg"]


def test_a_translation_reaches_the_page_and_the_terminal(installed):
    methods = [("**.py", "python"), ("**.html", "jinja2")]
    found = {message for _, _, message, *_ in extract_from_dir(ROOT / "src", methods)}
    catalog = Catalog(locale="fr")
    for english, french in {"Start here": "Commence ici", "White": "Blanc"}.items():
        assert english in found
        catalog.add(english, french)
    target = installed / "matchwits" / "locale" / "fr" / "LC_MESSAGES" / "matchwits.mo"
    target.parent.mkdir(parents=True)
    with target.open("wb") as file:
        write_mo(file, catalog)
    code = """
import matchwits.app, matchwits.cli
print("Commence ici" in matchwits.app.shell())
matchwits.cli.main(["show", "hexapawn", "--seat", "first"])
"""
    printed = run_from(installed, code, LANGUAGE="fr")
    assert printed.startswith("True") and "Blanc" in printed


def test_the_readme_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(ROOT / "README.md"), module_relative=False)
    assert tried and not failed


@pytest.mark.parametrize("doc", DOCS, ids=lambda path: path.stem)
def test_links_lead_somewhere(doc):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", doc.read_text()):
        target = doc.parent / name if name else doc
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def flags_of(name):
    command = main.get_command(click.Context(main), name)
    return {flag for each in command.params for flag in each.opts + each.secondary_opts}


@pytest.mark.parametrize("doc", DOCS, ids=lambda path: path.stem)
def test_commands_in_the_docs_use_real_options(doc):
    for name, rest in re.findall(
        r"(?:^|[ `])matchwits (?!import)([a-z]+)\b([^`#\n]*)", doc.read_text()
    ):
        assert set(re.findall(r"--[a-z][a-z-]*", rest.partition(" -- ")[0])) <= flags_of(name)

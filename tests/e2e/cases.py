"""Reads before-and-after cases. testdata/README.md describes their format."""
import re
from dataclasses import dataclass

from conftest import ROOT
from samples import snapshot


@dataclass(frozen=True)
class Case:
    name: str
    header: str
    given: dict
    # Every file, changed or not.
    want: dict

    def lines(self, key):
        return re.findall(rf"^{key}: (.*)", self.header, re.M)

    def words(self, key):
        return " ".join(self.lines(key)).split()


def read_archive(path):
    """A .txtar file."""
    header, *parts = re.split(rb"^-- (.+) --\n", path.read_bytes(), flags=re.M)
    files = dict(zip((name.decode() for name in parts[::2]), parts[1::2]))
    given = {name: text for name, text in files.items() if not name.startswith("want/")}
    want = {name: files.get(f"want/{name}", text) for name, text in given.items()}
    return Case(f"{path.parent.name}/{path.stem}", header.decode(), given, want)


def read_pair(folder):
    """A folder with the header in case.txt, and input/ and want/."""
    given = snapshot(folder / "input")
    want = {**given, **snapshot(folder / "want")}
    return Case(f"{folder.parent.name}/{folder.name}", (folder / "case.txt").read_text(), given, want)


def own_cases():
    folders = ROOT / "testdata/cases", ROOT / "testdata/workspace-cases"
    return [read_archive(path) for folder in folders for path in sorted(folder.rglob("*.txtar"))]

import ast
import sys
import sysconfig
from importlib.util import find_spec

from pla_trace.examples import EXAMPLES
from pla_trace.formats.keys import SECTIONS
from pla_trace.handouts.solution import _WRITTEN_BY
from tests.support.paths import ROOT

BASE = {"errors", "limits", "exact", "packaged"}
LAYERS = {
    "learning": set(),
    "document": set(),
    "examples": set(),
    "analysis": {"learning"},
    "assessment": {"learning", "analysis"},
    "writers": {"document"},
    "handouts": {"learning", "analysis", "assessment", "document"},
    "formats": {"learning", "analysis", "assessment", "examples"},
    "course": {"learning", "assessment", "document", "writers", "handouts", "formats"},
    **{name: set() for name in BASE},
}


def imports():
    """The part of the package that imports, and the full name of what it imports."""
    for path in (ROOT / "pla_trace").rglob("*.py"):
        parts = path.relative_to(ROOT).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((parts[1], alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                start = list(parts[: -node.level]) if node.level else []
                yield parts[1], start + (node.module or node.names[0].name).split(".")


def test_imports_run_one_way():
    for part, name in imports():
        if name[0] == "pla_trace" and part in LAYERS:
            assert name[1] in LAYERS[part] | BASE | {part}, (part, name)


def test_only_the_standard_library_is_imported():
    for top in {name[0] for _, name in imports()} - {"pla_trace", *sys.builtin_module_names}:
        origin = find_spec(top).origin
        assert "site-packages" not in origin
        assert origin == "frozen" or origin.startswith(
            (sys.base_prefix, sysconfig.get_path("stdlib"))
        )


def test_lists_that_must_agree():
    assert set(EXAMPLES) == {path.stem for path in (ROOT / "pla_trace/examples").glob("*.ini")}
    assert set(SECTIONS) == set(_WRITTEN_BY)

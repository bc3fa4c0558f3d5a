"""Reading problem files, with line numbers for every message."""

from __future__ import annotations

import configparser
import os
import re
from collections.abc import Iterator, Mapping
from typing import Any

from ..errors import InputError, nearest, quoted, unknown
from ..examples import EXAMPLES, example_text
from ..model.problem import Problem
from ..packaged import packaged_text
from .cells import ARROWS, Cells, cells_of_lines, check_size
from .data_file import data_cells
from .files import read_tabular, read_text
from .keys import KEYS
from .numbers import ambiguous_comma
from .settings import build_problem, problem_values

FORMAT = 1
DATA_SUFFIXES = (".csv", ".tsv", ".tab", ".dat", ".data", ".xlsx", ".xls", ".ods")
_PROSE = ("title", "course", "question")
_NAMES = ("data", "target", "features", "classes")
_COMMENT = r"(?:^|\s)(?:#|;\s*[^\W\d])"
_COMMENT_AFTER_NAMES = r"(?<=[^,;\s])\s+#\s"  # a name may be "# of rooms" or "run #2"
_SECTION = re.compile(r"\s*\[\s*([A-Za-z]\w*)\s*\]\s*([#;].*)?")
_SETTING = re.compile(r"(\w[\w \t.-]{0,80})[=:]")
_MARK = "\0"  # for configparser: joins each line to its number, or stands for a comment

Sections = dict[str, dict[str, Any]]


def load_problem(
    source: str, overrides: Mapping[str, Any] | None = None, encoding: str | None = None
) -> Problem:
    """The problem in a problem file, a data file or a built-in example."""
    if source in EXAMPLES and not os.path.isfile(source):
        return parse_problem(example_text(source), source, overrides, folder=None)
    if not os.path.exists(source) and not re.search(r"[./\\]", source):
        raise InputError(f"no such file or folder, and an {unknown('example', source, EXAMPLES)}")
    text = None if source.lower().endswith(DATA_SUFFIXES) else read_text(source, encoding)
    if text is None or (source.lower().endswith(".txt") and not re.search(r"[=[]|->", text)):
        title = os.path.splitext(os.path.basename(source))[0]
        overrides = {"data": source, "title": title, **(overrides or {})}
        return parse_problem("[problem]", source, overrides, "", encoding)
    return parse_problem(text, source, overrides, os.path.dirname(source), encoding)


def parse_problem(
    text: str,
    name: str,
    overrides: Mapping[str, Any] | None = None,
    folder: str | None = "",
    encoding: str | None = None,
) -> Problem:
    """The problem in `text`. Its data file is in `folder`, or among the examples if None."""
    check_size(text.count("->"), 0, name=name)  # before the slow work of reading each line
    sections, lines = _sections(text, name)
    overridden = set()
    for path, value in (overrides or {}).items():
        section, key = _home(path)
        if key in ("samples", "data"):
            for replaced in ("samples", "data"):
                sections["problem"].pop(replaced, None)
            folder = ""
        sections[section][key] = None if isinstance(value, str) and not value else value
        if key == "bias" and value == "":
            del sections[section][key]
        overridden.add(f"{section}.{key}")
    try:
        return _problem(sections, folder, encoding)
    except InputError as error:
        if not error.key:  # from the data file, which names itself
            raise
        if error.key in overridden:
            raise InputError(f"{name}, as overridden: {error}") from None
        numbers = lines.get(error.key) or lines.get("problem.convention") or lines["problem"]
        line = numbers[min(error.entry, len(numbers) - 1)]
        raise InputError(f"{name}, line {line}: {error}") from None


def _home(path: str) -> tuple[str, str]:
    """The section and key that `rate`, `paper` or `grading.decimals` stands for."""
    section, _, key = _key(path).rpartition(".")
    if section and section not in KEYS:
        raise InputError(unknown("section", section, KEYS))
    homes = [section] if section else [name for name in KEYS if key in KEYS[name]]
    if not homes:
        raise InputError(unknown("key", key, [key for keys in KEYS.values() for key in keys]))
    if len(homes) > 1 and "problem" not in homes:
        raise InputError(f"say which is meant: {homes[0]}.{key} or {homes[1]}.{key}")
    return homes[0], key


def _key(spelling: str) -> str:
    return "_".join(spelling.lower().replace("-", " ").split())


def _problem(sections: Sections, folder: str | None, encoding: str | None) -> Problem:
    _check_format(sections["problem"].pop("format", str(FORMAT)))
    values = problem_values(sections)
    if "data" in values and "samples" in values:
        raise InputError("expected either samples or data, not both", "problem.data")
    if "data" in values:
        return build_problem(_data_cells(values, folder, encoding), values)
    if "target" in values:
        raise InputError("target: it names a column, but there is no data file", "problem.target")
    cells = cells_of_lines(values.get("samples", ""), "samples", not values["rule"].without_targets)
    _check_commas(sections["problem"], cells)
    return build_problem(cells, values)


def _check_commas(keys: Mapping[str, Any], cells: Cells) -> None:
    """Where the rate is 0,5, a sample 1,5 is as likely to be one input as two."""
    scalars = [str(keys.get(key)) for key in ("rate", "bias", "threshold", "dead_zone")]
    if any(re.search(r"\d,\d", text) for text in scalars):
        found = re.match(r"\S*\d,\d+(?= *[^\d\s,.;])", str(keys.get("samples")))
        if found and len(cells.inputs[0]) == 2:
            raise cells.fault(ambiguous_comma(found[0]), 0, None)


def _check_format(version: str) -> None:
    if version != str(FORMAT):
        message = f"format: expected {FORMAT}, found {quoted(version)}; use a newer pla_trace"
        raise InputError(message, "problem.format")


def _data_cells(values: dict[str, Any], folder: str | None, encoding: str | None) -> Cells:
    path = values.pop("data").strip("\"'")
    text: str | bytes
    if folder is None:
        text = packaged_text("examples", path)
    else:
        path = values["data"] = os.path.join(folder, path)
        try:
            text = read_tabular(path, encoding)
        except InputError as error:
            raise InputError(str(error), "" if os.path.exists(path) else "problem.data") from None
    has_bias = values.get("bias", 0) is not None
    return data_cells(
        text, path, values.pop("target", None), values.pop("features", None), has_bias
    )


def _sections(text: str, name: str) -> tuple[Sections, dict[str, list[int]]]:
    """The unread values by section and key, and the line numbers of each value."""
    parser = configparser.RawConfigParser(default_section=_MARK, comment_prefixes=(_MARK,))
    lines: dict[str, list[int]] = {}
    try:
        parser.read_file(_numbered(text, name, lines))
    except (configparser.DuplicateOptionError, configparser.DuplicateSectionError) as error:
        twice = quoted(getattr(error, "option", error.section))
        raise InputError(f"{name}, line {error.lineno}: {twice} is given twice") from None
    if "problem" not in lines:
        raise InputError(f"{name}, line 1: expected a [problem] section")
    sections: Sections = {section: {} for section in KEYS}
    for section in parser.sections():
        for key, value in parser.items(section):
            parts = [line.rpartition(_MARK) for line in value.split("\n")]
            texts = [text.strip() for text, _, _ in parts]
            if key not in _PROSE:
                comment = _COMMENT_AFTER_NAMES if key in _NAMES else _COMMENT
                texts = [re.split(comment, text)[0].strip() for text in texts]
            numbers = [int(part[2]) for part, text in zip(parts, texts) if text]
            lines[f"{section}.{key}"] = numbers or [int(parts[0][2])]
            sections[section][key] = "\n".join(texts).strip()
    return sections, lines


def _numbered(text: str, name: str, lines: dict[str, list[int]]) -> Iterator[str]:
    """The lines as configparser needs them, whatever their indentation, each with its number."""
    section = key = ""
    depth = 0
    for number, line in enumerate(text.split("\n"), 1):
        content = line.strip()
        indent = len(line) - len(line.lstrip())
        setting = _SETTING.match(content)
        word = _key(setting[1]) if setting else ""
        in_prose = key in _PROSE + _NAMES and indent > depth and word not in KEYS[section]
        if not content or (content[0] in "#;" and not (key == "question" and indent > depth)):
            yield _MARK if content else ""
        elif (heading := _SECTION.fullmatch(content)) and not in_prose:
            section, key = heading[1].lower(), ""
            if section not in KEYS:
                raise InputError(f"{name}, line {number}: {unknown('section', section, KEYS)}")
            lines[section] = [number]
            yield f"[{section}]"
        elif not section:
            if word in KEYS["problem"] or any(arrow in content for arrow in ARROWS):
                raise InputError(f"{name}, line {number}: expected [problem] above this line")
            yield _MARK  # a title above the first section
        elif _continues(key, word, content, section, indent > depth):
            yield f" {content}{_MARK}{number}"
        elif setting:
            key, depth = word, indent
            yield f"{word} = {content[setting.end() :]}{_MARK}{number}"
        else:
            message = f"expected 'key = value', found {quoted(content)}"
            raise InputError(f"{name}, line {number}: {message}")


def _continues(key: str, word: str, content: str, section: str, indented: bool) -> bool:
    """Whether a line goes on with the value of `key`, rather than starting the key `word`."""
    if not key or (word in KEYS[section] and not (indented and key in ("question", "symbols"))):
        return False
    if key in ("title", "course") and re.match(r"\w+ *=", content) and nearest(word, KEYS[section]):
        return False  # a misspelt key, which must not vanish into the title
    is_numbers = not word and re.match(r"[-+−.\d[(]", content) is not None
    is_sample = key.endswith("samples") and any(arrow in content for arrow in ARROWS)
    return indented or is_sample or (is_numbers and key in ("samples", "weights"))

"""Giving a problem file other values, with its comments and layout kept."""

import io
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import ScalarNode
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scalarstring import LiteralScalarString, SingleQuotedScalarString
from ruamel.yaml.tokens import ScalarToken

from tutor.errors import InputError
from tutor.files.yaml_prose import indent_of, keep_hashes, restore_hashes
from tutor.files.yaml_text import parse_yaml, plain_spaces, read_yaml

# Numbers with only spaces between them are quoted, or they would be read as a list that lacks its commas.
_PLAIN = re.compile(r"(?![\d.]+(?: +-?[\d.]+)+$)[^\W_][\w .+/*()'’-]*|-[\d./]+")
_COMMENT = re.compile(r"(?<!\S)#.*")
_SHORT_LINE = 80


class _AllText(VersionedResolver):
    """A resolver that reads scalars as text, as `files.yaml_text` does, so that 0.10, 007 and no stay as typed."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        is_text = kind is ScalarNode and value not in ("", "~", "null")
        return self.DEFAULT_SCALAR_TAG if is_text else super().resolve(kind, value, implicit)


def rewritten(text: str, wanted: dict[str, Any]) -> str:
    """The text changed to hold the `wanted` values. It is read back, and refused unless it says just that."""
    text = plain_spaces(text)
    before = parse_yaml(text, None).value
    yaml, stream = YAML(), io.StringIO()
    yaml.Resolver, yaml.preserve_quotes, yaml.width = _AllText, True, 100_000
    yaml.indent(mapping=2, sequence=4, offset=2)
    try:
        document = _merged(yaml.load(keep_hashes(text)[0]), before, wanted)
        document.fa.set_block_style()
        if isinstance(before, dict) and [*before.values()][-1] is None:
            # The library would move the comments under a last, bare key to below any key that is added.
            document.ca.end = []
        yaml.dump(document, stream)
        dumped = restore_hashes(stream.getvalue())
        for lines in (_with_comments(text, dumped, is_indented) for is_indented in (True, False)):
            if (read := read_yaml(result := "".join(lines), None)).value == (wanted or None) and not read.faults:
                return result
    except (YAMLError, InputError):
        pass
    raise InputError("the form cannot make that change to this file. Make it in the YAML view.")


def _merged(node: Any, before: Any, wanted: Any) -> Any:
    if isinstance(node, dict) and isinstance(before, dict) and isinstance(wanted, dict) and len(node) == len(before):
        return _merged_keys(node, before, wanted)
    if before == wanted and node is not None:
        return node
    if isinstance(node, list) and isinstance(before, list) and isinstance(wanted, list) and len(node) == len(before):
        changes = SequenceMatcher(None, list(map(repr, before)), list(map(repr, wanted)), autojunk=False).get_opcodes()
        for _, start, end, first, last in reversed(changes):
            common = min(end - start, last - first)
            for at in range(common):
                node[start + at] = _merged(node[start + at], before[start + at], wanted[first + at])
            for at in reversed(range(start + common, end)):
                del node[at]
            for at in range(common, last - first):
                node.insert(start + at, _node(wanted[first + at]))
        return node
    fresh = _node(wanted)
    if before is None and isinstance(wanted, dict):
        # The lines below a bare key may be its keys, commented out.
        fresh.fa.set_block_style()
    return fresh


def _merged_keys(node: Any, before: dict[str, Any], wanted: dict[str, Any]) -> Any:
    spelt = dict(zip(before, node))
    for key in before.keys() - wanted.keys():
        del node[spelt[key]]
    for key, value in wanted.items():
        if key not in before:
            node[key] = _node(value)
        elif before[key] != value or isinstance(value, dict | list):
            node[spelt[key]] = _merged(node[spelt[key]], before[key], value)
    if _holds_keys(wanted) and not _holds_keys(before):
        node.fa.set_block_style()
    order = [spelt.get(key, key) for key in wanted]
    for key in order if order != list(node) else ():
        node.move_to_end(key)
    return node


def _holds_keys(keys: dict[str, Any]) -> bool:
    return any(
        isinstance(one, dict) for value in keys.values() for one in (value if isinstance(value, list) else [value])
    )


def _node(value: Any) -> Any:
    if isinstance(value, str):
        if "\n" in value:
            return LiteralScalarString(value)
        return value if _PLAIN.fullmatch(value) else SingleQuotedScalarString(value)
    if value is None:
        return None
    is_map = isinstance(value, dict)
    node = CommentedMap({key: _node(one) for key, one in value.items()}) if is_map else CommentedSeq(map(_node, value))
    texts = list(_texts(value))
    holds_keys = any(isinstance(one, dict) for one in (value.values() if is_map else value))
    if not holds_keys and sum(len(text) + 2 for text in texts) < _SHORT_LINE and "\n" not in "".join(texts):
        node.fa.set_flow_style()
    return node


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for one in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _texts(one)
    elif value:
        yield value


def _with_comments(text: str, dumped: str, is_indented: bool) -> Iterator[str]:
    """The dumped lines, with the comments put back that the library drops after a key that goes or moves."""
    old, new = text.splitlines(keepends=True), dumped.splitlines(keepends=True)
    bare = _without_values(keep_hashes(text)[0]).splitlines()
    for change, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
        lost = [
            " " * (indent_of(line) * is_indented) + restore_hashes(comment[0]) + "\n"
            for line, rest in [*zip(old[start:end], bare[start:end])] * (change != "equal")
            if (comment := _COMMENT.search(rest)) and restore_hashes(comment[0]) not in dumped
        ]
        depth = indent_of(lost[0]) if lost else 0
        block_end = next((at for at in range(first, last) if indent_of(new[at]) < depth), last)
        yield from (*new[first:block_end], *lost, *new[block_end:last])


def _without_values(text: str) -> str:
    """The text with each `#` in a value masked, so that it is not taken for a comment."""
    letters = list(text)
    for token in YAML(typ="safe", pure=True).scan(text):
        if isinstance(token, ScalarToken):
            span = slice(token.start_mark.index, token.end_mark.index)
            letters[span] = text[span].replace("#", "_")
    return "".join(letters)

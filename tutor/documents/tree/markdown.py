"""The lecturer's text: Markdown with `$…$` mathematics. HTML, links, images and unknown TeX stay as they were typed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

from tutor.documents.tree.maths import merged
from tutor.documents.tree.nodes import Block, Blocks, Cell, Inline, Inlines, Items, Math, Paragraph, Span, Table
from tutor.documents.tree.tex import UnknownTexError, read_tex

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token
    from markdown_it.tree import SyntaxTreeNode

_MARKUP = re.compile(r"[*_`$\\\n]|^(?:[-+]|#+|\d+[.)])\s")
_MATHS = re.compile(
    r"\$\$(.+?)\$\$|\\\(((?:[^\\]|\\[^(])+?)\\\)"
    # In Markdown, "\[2 marks\]" is words in brackets.
    r"|\\\[(?![^\\^_=<>+]*\\\])((?:[^\\]|\\[^\[])+?)\\\]"
    # Prices are not mathematics: "$5 and $7", "$5-$7", "US$5", "Income ($)".
    r"|(?<![^\W_])\$(?![\s)\],.;/])((?:\\.|[^$\\])+?)(?<!\s)\$(?!\d)"
    r"|(?<![^\W_])\$(?![\d)\],.;/])(?=[^$]*\\begin\b)([^$]+)\$(?!\d)",
    re.DOTALL,
)
_CODE_OR_MATHS = re.compile(rf"```.*?```|`[^`\n]*`|{_MATHS.pattern}|\\.", re.DOTALL)
_SURELY_TEX = re.compile(r"\\[A-Za-z]|[\^_=]")
_OPENS_MATHS = re.compile(r"\$|\\[(\[]")
_TIMES = re.compile(r"(?<=[A-Za-z0-9)])\*(?=[A-Za-z0-9(])")


@lru_cache(maxsize=256)
def read_blocks(text: str) -> Blocks:
    if not _MARKUP.search(text := text.strip()):
        return (Paragraph((text,)),) if text else ()
    from markdown_it.tree import SyntaxTreeNode

    root = SyntaxTreeNode(_parser().parse(_formulas_on_one_line(text)))
    return tuple(block for node in root.children for block in _blocks(node))


@lru_cache(maxsize=256)
def read_inline(text: str) -> Inlines:
    """Markdown as inlines alone, for a text that must stay on one line, such as a choice."""
    if not _MARKUP.search(text := text.strip()):
        return (text,) if text else ()
    read: Inlines = _parser().parseInline(text)[0].meta["read"]
    return read


def unread_formulas(text: str) -> list[tuple[str, str]]:
    """Each formula that will be printed as it was typed, with the command or token that was not understood."""
    if not _OPENS_MATHS.search(text):
        return []
    return [unread for token in _parser().parse(_formulas_on_one_line(text.strip())) for unread in token.meta["unread"]]


def _formulas_on_one_line(text: str) -> str:
    """The text with each formula on one line, since a line of one that opens with `+ ` or `- ` would start a list."""

    def on_one_line(found: re.Match[str]) -> str:
        source = found[found.lastindex] if found.lastindex else ""
        is_one_formula = _SURELY_TEX.search(source) and (r"\begin" in source or not re.search(r"\n\s*\n", source))
        is_between_prices = found[0][1:2].isdigit() and "\\" not in source
        return found[0].replace("\n", " ") if is_one_formula and not is_between_prices else found[0]

    return _CODE_OR_MATHS.sub(on_one_line, text) if "\n" in text else text


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("zero", {"maxNesting": 100})
    parser.enable(["emphasis", "backticks", "escape", "newline", "list", "heading", "table", "fence"])
    parser.inline.ruler.before("escape", "maths", _maths_rule)
    parser.core.ruler.after("block", "spare_cells", _keep_spare_cells)
    # The tokens of emphasis can nest a thousand deep, so they are kept out of the tree of blocks.
    parser.core.ruler.push("inlines", lambda state: _read_inlines(state.tokens))
    return parser


def _keep_spare_cells(state: StateCore) -> None:
    """Keeps a row's cells beyond its header's, which Markdown would drop, in its last cell with their bars."""
    lines, row = state.src.split("\n"), list[str]()
    for at, token in enumerate(state.tokens):
        if token.type == "tr_open" and token.map:
            row = re.split(r"(?<!\\)\|", lines[token.map[0]].strip().removeprefix("|").removesuffix("|"))
        elif token.type == "td_close" and state.tokens[at + 1].type != "tr_close":
            del row[:1]
        elif token.type == "td_close" and row[1:]:
            state.tokens[at - 1].content = "|".join(row).strip()


def _maths_rule(state: StateInline, is_silent: bool) -> bool:
    """Takes mathematics, and the asterisk of `2*3*4`, before the rules of Markdown can."""
    found = _MATHS.match(state.src, state.pos, state.posMax) or _TIMES.match(state.src, state.pos, state.posMax)
    if found and not is_silent:
        token = state.push("maths" if found.lastindex else "text", "", 0)
        token.content, token.info = found[0], found[found.lastindex or 0]
    if found:
        state.pos = found.end()
    return bool(found)


def _read_inlines(tokens: Iterable[Token]) -> None:
    for token in tokens:
        children, token.children = token.children or [], None
        token.meta["read"] = _inlines(children)
        token.meta["unread"] = [child.meta["unread"] for child in children if "unread" in child.meta]


def _inlines(tokens: Iterable[Token]) -> Inlines:
    depths = {"strong": 0, "em": 0}
    leaves: list[tuple[tuple[bool, bool], Inline]] = []
    for token in tokens:
        if token.tag in depths:
            depths[token.tag] += token.nesting
        elif leaf := _leaf(token):
            leaves.append(((depths["strong"] > 0, depths["em"] > 0), leaf))
    read: list[Inline] = []
    for (is_strong, is_stressed), run in groupby(leaves, lambda leaf: leaf[0]):
        content = merged(leaf for _, leaf in run)
        content = (Span("emphasis", content),) if is_stressed else content
        read += (Span("strong", content),) if is_strong else content
    return tuple(read)


def _leaf(token: Token) -> Inline:
    match token.type:
        case "code_inline":
            return Span("code", (token.content,))
        case "softbreak" | "hardbreak":
            return " "
        case "maths":
            try:
                return Math((("=", read_tex(token.info)),))
            except UnknownTexError as error:
                typed = " ".join(token.content.split())
                token.meta["unread"] = (typed, str(error))
                return typed
    return token.content


def _with_spaces_kept(line: str) -> str:
    return re.sub(r"^ +| {2,}", lambda spaces: "\u00a0" * len(spaces[0]), line.expandtabs(4))


def _blocks(node: SyntaxTreeNode) -> Iterator[Block]:
    match node.type:
        case "heading":
            yield Paragraph((Span("strong", _as_one_paragraph(node)),), leads=True)
        case "fence":
            yield from (Paragraph((Span("code", (_with_spaces_kept(line),)),)) for line in node.content.splitlines())
        case "table":
            header, *rows = (
                [_as_one_paragraph(cell) for cell in row.children] for part in node.children for row in part.children
            )
            yield Table(tuple(header), tuple(tuple(map(Cell, row)) for row in rows))
        case "bullet_list" | "ordered_list" if "start" not in node.attrs:
            items = tuple(_as_one_paragraph(*item.children) for item in node.children)
            yield Items(items, "bullet" if node.type == "bullet_list" else "number")
        case "ordered_list":
            # A list that does not start at 1 keeps the lecturer's numbers.
            yield from (Paragraph(_as_one_paragraph(item)) for item in node.children)
        case _:
            yield Paragraph(_as_one_paragraph(node))


def _as_one_paragraph(*nodes: SyntaxTreeNode) -> Inlines:
    """All the nodes' text as one paragraph, since an item or a cell holds no blocks."""
    parts: list[Inline] = []
    for node in (inner for outer in nodes for inner in outer.walk()):
        if node.type == "list_item":
            parts += [" ", node.info + node.markup]
        elif node.type in ("inline", "fence"):
            parts += [" ", *(node.meta["read"] or [node.content])]
    return merged(parts[1:])

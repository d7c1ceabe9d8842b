"""Prompts: the library's wording, or a user's template that may be full of LaTeX."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from string import Formatter

from ._native import prompt_parts

_GAPS = ("numbers", "target", "rules")
# A word in braces that is not the argument of a LaTeX command, a power or an index.
_LOOKS_LIKE_GAP = re.compile(r"(\\[A-Za-z]+ ?)?(?<![}^_])\{([A-Za-z_]\w*)\}")

Wording = Callable[[Sequence[int | Fraction], int | Fraction, str], str]


def wording(template: str | None, lang: str) -> Wording:
    """A function that gives the prompt for some numbers, a target and the name of their rules."""
    own = None if template is None else _as_format(template)
    parts = cache(lambda rules: prompt_parts(rules, lang))

    def prompt(numbers: Sequence[int | Fraction], target: int | Fraction, rules: str) -> str:
        usual, explained = parts(rules)
        # A list would print `Fraction(1, 2)`.
        shown = f"[{', '.join(map(str, numbers))}]" if Fraction in map(type, numbers) else numbers
        return (own or usual).format(numbers=shown, target=target, rules=explained)

    return prompt


def _as_format(template: str) -> str:
    """The template for `str.format`. If it is not one already, every brace but those of a gap is plain text."""
    if not any("{" + gap in template for gap in _GAPS):
        raise ValueError("the prompt has no place for the puzzle; write {numbers} and {target} in it")
    if _is_format(template):
        return template
    for command, word in _LOOKS_LIKE_GAP.findall(template):
        if not command and word not in _GAPS:
            raise ValueError(f"the prompt has {{{word}}}; its gaps are {{numbers}}, {{target}} and {{rules}}")
    plain = template.replace("{", "{{").replace("}", "}}")
    return re.sub(rf"\{{(\{{(?:{'|'.join(_GAPS)})\}})\}}", r"\1", plain)


def _is_format(template: str) -> bool:
    try:
        fields = [field for _, field, _, _ in Formatter().parse(template) if field is not None]
    except ValueError:
        return False
    return all(field.partition("[")[0] in _GAPS for field in fields)

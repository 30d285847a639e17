"""Run a source that may have come from anyone. It reaches our functions and plain values, and nothing else."""

import re
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext
from functools import wraps
from typing import Any

from jinja2 import StrictUndefined, TemplateSyntaxError, Undefined, nodes, pass_context
from jinja2.runtime import BlockReference, Context, LoopContext, Macro
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer
from markupsafe import Markup

from ..support import limits
from ..support.errors import BadInput
from ..support.words import sentence_case, unknown
from .budget import Budget
from .filters import filters_within
from .markdown import escaped
from .slips import slip_behind
from .views import VIEW_BYTES, Later, Table, View, printed

SOURCE = "<template>"  # the file name that Jinja gives to compiled text
CHARGE, STEP = "(charge)", "(step)"  # filters that no source can spell
NODES_A_STEP = 5
OF_A_LOOP = ("index", "index0", "revindex", "first", "last", "length", "previtem", "nextitem")


class Metering(NodeTransformer):
    """Rewrite a source so that it pays for each value that it makes, and for each turn of a loop or a macro."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        if isinstance(node, nodes.For | nodes.Macro | nodes.CallBlock | nodes.Block):
            steps = 1 + sum(1 for _ in node.find_all(nodes.Node)) // NODES_A_STEP
        super().generic_visit(node)
        if isinstance(node, nodes.For | nodes.Macro | nodes.CallBlock | nodes.Block):
            step = self.filtered(STEP, nodes.Const(steps, lineno=node.lineno))
            node.body.insert(0, nodes.ExprStmt(step, lineno=node.lineno))
            if isinstance(node, nodes.For) and node.test:
                node.test = nodes.And(step, node.test, lineno=node.lineno)
        if isinstance(node, nodes.Concat):
            node.nodes = [self.filtered(CHARGE, each) for each in node.nodes]
        is_made = isinstance(node, nodes.Concat | nodes.Add | nodes.List | nodes.Dict | nodes.Compare)
        is_tuple = isinstance(node, nodes.Tuple) and node.ctx == "load"
        is_slice = isinstance(node, nodes.Getitem) and isinstance(node.arg, nodes.Slice)
        return self.filtered(CHARGE, node) if is_made or is_tuple or is_slice else node

    def filtered(self, name: str, node: nodes.Node) -> nodes.Filter:
        return nodes.Filter(node, name, [], [], None, None, lineno=node.lineno)


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**", "%"})

    def __init__(self, functions: Mapping[str, Any], budget: Budget) -> None:
        class Missing(StrictUndefined):
            @property
            def _undefined_message(self) -> str:
                name = self._undefined_name
                return self._undefined_hint or str(unknown("name", name, [*functions, "range"]))

        super().__init__(
            autoescape=True,
            undefined=Missing,
            finalize=self.as_markdown,
            trim_blocks=True,
            lstrip_blocks=True,
            optimized=False,
        )
        self.budget = budget
        self.globals = {"range": self.globals["range"], **functions}
        self.offered = filters_within(budget)
        self.filters = {name: self.metered(function) for name, function in self.offered.items()}
        tests: dict[str, Any] = self.tests
        self.tests = {name: self.timed(test) for name, test in tests.items()}
        self.filters[CHARGE] = pass_context(lambda _, value: budget.charged(value))
        self.filters[STEP] = pass_context(lambda _, steps: budget.step(steps))

    def metered(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def call(*given: Any, **named: Any) -> Any:
            self.budget.charged((given, named))
            found = function(*given, **named)
            return self.budget.charged(list(found) if isinstance(found, Iterator) else found)

        return call

    def timed(self, test: Callable[..., Any]) -> Callable[..., Any]:
        """One filter can run a test for each item of a long list."""

        @wraps(test)
        def call(*given: Any, **named: Any) -> Any:
            self.budget.check_time()
            return test(*given, **named)

        return call

    def concat(self, pieces: Iterable[str]) -> str:
        """Join the output of the whole source, a macro or a `set` block."""
        kept, size = [], 0
        for piece in pieces:
            kept.append(piece)
            if (size := size + len(piece)) > limits.ARTICLE:
                break
        self.budget.text(size)
        return str(self.budget.charged("".join(kept)))

    def as_markdown(self, value: Any) -> Markup:
        self.budget.charged(value)
        if isinstance(value, Markup):
            return value
        text = printed(value)
        before = " " if text[:1].isspace() else ""
        after = " " if text[-1:].isspace() and text.strip() else ""
        markdown: Markup = self.budget.charged(Markup(before + escaped(text) + after))
        return markdown

    def call(self, context: Context, function: Any, /, *given: Any, **named: Any) -> Any:
        passed = {name: value for name, value in named.items() if name not in ("_loop_vars", "_block_vars")}
        self.budget.step(1)
        self.budget.charged((given, passed))
        with nullcontext() if isinstance(function, Macro | LoopContext | BlockReference) else self.budget.answering():
            found = super().call(context, function, *given, **named)
        self.budget.spend(found.size if isinstance(found, View) else 0)
        return found

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, dict) and attribute in ("items", "keys", "values") and attribute not in obj:
            return lambda: self.budget.charged(list(getattr(obj, attribute)()))
        return self.getitem(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(obj, Table) and argument == "rows" and isinstance(obj.values["rows"], Later):
            self.budget.spend(VIEW_BYTES * len(obj.findings.rows))
        if isinstance(obj, View):
            with self.budget.answering():
                return obj.get(argument)
        if isinstance(obj, LoopContext) and argument in OF_A_LOOP:
            return getattr(obj, argument)
        if isinstance(obj, dict) and argument not in obj:
            raise unknown("key", argument, map(str, obj))
        if isinstance(obj, Undefined | dict) or (isinstance(obj, list | tuple | str) and not isinstance(argument, str)):
            return obj[argument]
        raise BadInput(f"'{argument}' is not something that a source can use here.")

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if not all(isinstance(side, int | float) and abs(side) < 1e100 for side in (left, right)):
            raise BadInput(f"'{operator}' works on numbers only, and not on vast ones.")
        return self.binop_table[operator](float(left) if operator == "**" else left, right)

    def output_of(self, source: str) -> str:
        for count, _ in enumerate(self.lex(source)):
            if count > limits.ARTICLE_TOKENS:
                raise BadInput(f"The source has over {limits.ARTICLE_TOKENS:,} words and signs between its braces.")
        tree = Metering().visit(self.parse(source))
        template = self.from_string(tree.set_environment(self))
        with self.budget.running():
            return self.concat(template.generate())

    def cause_of(self, error: Exception) -> str:
        message = str(error.message if isinstance(error, TemplateSyntaxError) else error)
        if missing := re.match(r"No filter named '(.*?)'", message):
            return str(unknown("filter", missing[1], self.offered))
        if isinstance(error, RecursionError):
            return "The source is nested too deeply, or a macro calls itself without end."
        if isinstance(error, TypeError) and re.search(r"'(View|Odds|Table|ArmyView)'", message):
            return "A whole result or table stands where one figure or a list must. Add a part, such as .slain or .rows"
        if isinstance(error, TypeError):
            message = re.sub(r"^\S*\(\) ", "A filter ", message).replace("'Chance'", "'float'")
        return sentence_case(message.rstrip(".") + "." if isinstance(error, TemplateSyntaxError) else message)


def run(source: str, name: str, functions: Mapping[str, Any], budget: Budget) -> str:
    """A source's text with its questions answered. Any mistake in it is bad input that names its line."""
    sandbox = Sandbox(functions, budget)
    try:
        return sandbox.output_of(source)
    except Exception as error:  # whatever a source does wrong, its writer needs the line and not a traceback
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == SOURCE]
        lines += [error.lineno] if isinstance(error, TemplateSyntaxError) else []
        if isinstance(error, TemplateSyntaxError) and (slip := slip_behind(error, source)):
            raise BadInput(f"{name}, line {slip.line}: {slip.cause}") from None
        raise BadInput(f"{name}{f', line {lines[-1]}' if lines else ''}: {sandbox.cause_of(error)}") from None

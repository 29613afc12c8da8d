"""Groups of commands, which import a command's module only when it is run."""

from importlib import import_module
from typing import Any

import click


class LazyGroup(click.Group):
    """Finds the command `a-b` as `a_b` in its module of `xgrasp.cli`.

    `advice` is for someone who typed no name that is like a command's.
    """

    def __init__(
        self, *arguments: Any, modules: dict[str, str], advice: str = "", **options: Any
    ) -> None:
        super().__init__(*arguments, **options)
        self._modules = modules
        self._general_advice = advice or f"The commands are {', '.join(modules)}."

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._modules:
            return None
        module = import_module(f"xgrasp.cli.{self._modules[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] == ["help"]:
            args = [*args[1:], "--help"]
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            ctx.fail(f"No such option {error.option_name!r} here; options follow their command.")

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self._modules and not ctx.resilient_parsing:
            ctx.fail(f"No such command {args[0]!r}. {self._advice(args[0])}")
        return super().resolve_command(ctx, args)

    def _advice(self, typed: str) -> str:
        from difflib import get_close_matches

        for name in get_close_matches(typed, self._modules, n=1):
            return f"Did you mean {name!r}?"
        return self._general_advice

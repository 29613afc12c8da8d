"""What the API's page says of a command: its options' defaults and limits, and a line to copy."""

import inspect
import shlex
from typing import Any, NamedTuple

from xgrasp.api.model import Model
from xgrasp.web.api.commands import COMMANDS, Command


class Option(NamedTuple):
    """An option, in words. Each is empty if there is nothing to say."""

    default: str
    limits: str
    example: str


class Reference(NamedTuple):
    """A command and its options."""

    name: str
    options: dict[str, Option]

    def line(self, site: str) -> str:
        """Return a shell command that sends its example."""
        words = ["curl", "-G", f"{site}/api/{self.name}"]
        for name, option in self.options.items():
            words += ["--data-urlencode", f"{name}={option.example}"] * bool(option.example)
        return shlex.join(words)


def reference(model: Model) -> dict[str, Reference]:
    """Describe the commands. Some defaults are the model's own settings."""
    return {name: Reference(name, _options(each, model)) for name, each in COMMANDS.items()}


def _options(command: Command, model: Model) -> dict[str, Option]:
    settings = model.settings.as_dict().get(command.section, {})
    declared = inspect.getfullargspec(inspect.unwrap(command.method)).kwonlydefaults or {}
    defaults = settings | {name: value for name, value in declared.items() if value is not None}
    defaults |= command.defaults
    return {
        name: Option(
            _written(defaults.get(name, "")), _limits(schema), schema.get("examples", [""])[0]
        )
        for name, schema in command.parameters.model_json_schema()["properties"].items()
    }


def _written(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _limits(schema: dict[str, Any]) -> str:
    schema = schema | schema.get("anyOf", [{}])[0]
    if "maxLength" in schema:
        return f"At most {schema['maxLength']:,} characters"
    if "maximum" in schema:
        return f"From {schema['minimum']:,} to {schema['maximum']:,}"
    return f"At least {schema['minimum']}" if "minimum" in schema else ""

"""The parts of a language, each of which is a file that is loaded when it is first used."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from xgrasp.languages.language import Language


class Part:
    """The base of the classes in `generic/`, which a language's folder may subclass."""

    def __init__(self, language: "Language") -> None:
        self.language = language


T = TypeVar("T", bound=Part)


class Loaded(Generic[T]):
    """A member of `Language` that has a file of its own.

    The member `citing` is `Citing(language)`, from `citing.py` in the language's folder or, if
    there is no such file, in `generic/`.
    """

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, language: "Language", owner: type | None = None) -> T:
        """Load the part, and keep it on the language."""
        own = f"{type(language).__module__}.{self._name}"
        has_own = bool(language.codes) and find_spec(own) is not None
        module = import_module(own if has_own else f"{__package__}.generic.{self._name}")
        part: T = getattr(module, self._name.title().replace("_", ""))(language)
        vars(language)[self._name] = part
        return part

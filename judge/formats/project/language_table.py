"""The `languages` section of judge.yaml, laid over the built-in table."""

import os
import re
import shlex
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from judge.formats.project.place import Place
from judge.formats.project.schema import CommandLine, LanguageConfig
from judge.languages import BUILT_IN, PLACEHOLDERS
from judge.languages.templates import PLACEHOLDER, SIZES
from judge.model.program import Language

_FACTOR = r"\d{1,9}(\.\d*)?|\.\d+"


def languages_from(section: dict[str, Any], place: Place) -> tuple[Language, ...]:
    """The whole table. Rows that the project names come first, so that they win a suffix."""
    changed = [_row(name, (place / name).read(value, LanguageConfig), place / name) for name, value in section.items()]
    return *changed, *(language for language in BUILT_IN if language.name not in section)


def _base_of(name: str, config: LanguageConfig, place: Place) -> Language:
    known = {language.name: language for language in BUILT_IN}
    if config.like:
        return known[(place / "like").choice(config.like, known, "language")]
    if name in known or (config.suffixes and (config.run or config.build)):
        return known.get(name, Language(name=name))
    raise place.error(f"a new language needs suffixes, and run or build; the built-in ones are {', '.join(known)}")


def _row(name: str, config: LanguageConfig, place: Place) -> Language:
    def located(path: str) -> str:
        """Links are kept: they are what makes a virtual environment's interpreter its own."""
        return os.path.abspath(place.file.parent / os.path.expanduser(path))

    base = _base_of(name, config, place)
    tool = config.tool or base.tool
    commands = {"build": base.build, "run": base.run}
    for key, given in (("build", config.build), ("run", config.run)):
        if given is not None:
            words = _words(given, place / key)
            names_the_tool = key == "build" or not commands["build"]
            if words and names_the_tool and not config.tool and "{" not in words[0]:
                tool, words[0] = words[0], "{tool}"
            commands[key] = tuple(words)
    if not commands["run"]:
        raise (place / "run").error("expected a command")
    _check_placeholders(config.environment.values(), place / "environment")
    return replace(
        base,
        name=name,
        suffixes=base.suffixes if config.suffixes is None else tuple(config.suffixes),
        tool=located(tool) if os.sep in tool else tool,
        build=commands["build"],
        run=commands["run"],
        grants=(*base.grants, *map(located, config.grants)),
        environment=(*base.environment, *config.environment.items()),
        time_multiplier=config.time_multiplier or base.time_multiplier,
        install=config.install or base.install,
    )


def _words(command: CommandLine, place: Place) -> list[str]:
    with place.blamed():
        words = shlex.split(command) if isinstance(command, str) else list(command)
    _check_placeholders(words, place)
    return words


def _check_placeholders(words: Iterable[str], place: Place) -> None:
    for match in (match for word in words for match in PLACEHOLDER.finditer(word)):
        place.choice(match[1], SIZES if match[2] else PLACEHOLDERS, "placeholder")
        if match[2] is not None and not re.fullmatch(_FACTOR, match[2]):
            raise place.error(f"in {match[0]}, expected a factor such as 0.5")

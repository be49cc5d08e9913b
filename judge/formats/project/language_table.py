"""The `languages` section of judge.yaml, laid over the built-in table."""

import os
import shlex
from collections.abc import Iterable
from typing import Any

from judge.formats.project.schema import Command, LanguageConfig, Place
from judge.languages.commands import PLACEHOLDER, PLACEHOLDERS, SIZES
from judge.languages.table import BUILT_IN
from judge.model import Language


def languages_from(section: dict[str, Any], place: Place) -> tuple[Language, ...]:
    """Rows that the project names come first, so that they win a suffix."""
    known = {language.name: language for language in BUILT_IN}
    changed = [
        _row(name, (place / name).read(value, LanguageConfig), known, place / name) for name, value in section.items()
    ]
    return *changed, *(language for language in BUILT_IN if language.name not in section)


def _row(name: str, config: LanguageConfig, known: dict[str, Language], place: Place) -> Language:
    if config.like:
        base = known[(place / "like").choice(config.like, known, "language")]
    elif name in known or (config.suffixes and (config.run or config.build)):
        base = known.get(name, Language(name))
    else:
        raise place.error(f"a new language needs suffixes, and run or build; the built-in ones are {', '.join(known)}")

    def located(path: str) -> str:
        """Links are kept: they are what makes a virtual environment's interpreter its own."""
        return os.path.abspath(place.file.parent / os.path.expanduser(path)) if os.sep in path else path

    tool = located(config.tool) if config.tool else base.tool
    commands = {"build": base.build, "run": base.run}
    for key, given in (("build", config.build), ("run", config.run)):
        if given is not None:
            words = _words(given, place / key)
            if words and not config.tool and "{" not in words[0] and (key == "build" or not commands["build"]):
                tool, words[0] = located(words[0]), "{tool}"
            commands[key] = tuple(words)
    if not commands["run"]:
        raise (place / "run").error("expected a command")
    _check_placeholders(config.environment.values(), place / "environment")
    return base._replace(
        name=name,
        suffixes=base.suffixes if config.suffixes is None else tuple(config.suffixes),
        tool=tool,
        build=commands["build"],
        run=commands["run"],
        grants=(
            *base.grants,
            *(located(os.path.join(".", os.path.expanduser(path))) for path in config.grants),
        ),
        environment=(*base.environment, *config.environment.items()),
        time_multiplier=config.time_multiplier or base.time_multiplier,
        install=config.install or base.install,
    )


def _words(command: Command, place: Place) -> list[str]:
    with place.blamed():
        words = shlex.split(command) if isinstance(command, str) else list(command)
    _check_placeholders(words, place)
    return words


def _check_placeholders(words: Iterable[str], place: Place) -> None:
    for match in PLACEHOLDER.finditer(" ".join(words)):
        place.choice(match[1], SIZES if match[2] else PLACEHOLDERS, "placeholder")

"""`--no-sandbox`: limits hold, nothing is confined, and only portable calls are used."""

import os
from collections.abc import Callable

from judge.files import content
from judge.files.content import Data
from judge.sandbox.interface import Command, Policy, Sandbox


class Unconfined(Sandbox):
    """For code that the user trusts, and for systems other than Linux."""

    confines = False

    def require(self) -> None:
        """It works anywhere."""

    def rules_for(self, command: Command, policy: Policy, secrets: frozenset[str]) -> None:
        """There are none."""

    def open_input(self, data: Data, new_path: Callable[[], str]) -> int:
        """A temporary file that has lost its name."""
        path = new_path()
        content.save(data, path)
        descriptor = os.open(path, os.O_RDONLY)
        os.unlink(path)
        return descriptor

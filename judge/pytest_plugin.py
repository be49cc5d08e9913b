"""With `pytest --judge`, each solution of each problem in a judge.yaml is a test of what is expected of it.

pytest loads this in every project where judge is installed, so the judge itself is loaded only when asked for.
"""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    """The plugin's two flags."""
    group = parser.getgroup("judge")
    group.addoption("--judge", action="store_true", help="test the expectations in judge.yaml")
    group.addoption("--judge-no-sandbox", action="store_true", help="run the solutions unconfined")


def pytest_configure(config: pytest.Config) -> None:
    """Load the part that collects judge.yaml."""
    if config.getoption("judge"):
        config.pluginmanager.import_plugin("judge.reports.pytest_items")

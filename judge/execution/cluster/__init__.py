"""Running jobs on a Dask cluster, through the same job code as a local run."""

import contextlib

from judge.errors import InputError
from judge.execution.engine import Client, Executor


def executor_for(client: Client, address: str | None) -> contextlib.AbstractContextManager[Executor]:
    """The cluster whose scheduler is at this address; with none, the client itself. Raises InputError."""
    if not address:
        return contextlib.nullcontext(client)
    try:
        from judge.execution.cluster.connection import connect  # noqa: PLC0415 (Dask is optional)
    except ImportError:
        raise InputError("--cluster needs Dask; from a clone of judge, run: pip install '.[cluster]'") from None
    return connect(address, client)

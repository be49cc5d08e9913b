"""Finding, generating, validating, answering and storing cases: from a `Problem` to a `ReadyProblem`."""

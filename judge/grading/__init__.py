"""The one place where runs and judgements become verdicts, and cases a score. Prints nothing."""

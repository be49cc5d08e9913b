"""Problems that a judge.yaml describes."""

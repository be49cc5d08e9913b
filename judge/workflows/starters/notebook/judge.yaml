problems:
  mean:                    # a notebook can be handed in wherever a Python file can
    input: call
    checker: {tolerance: 1e-9}

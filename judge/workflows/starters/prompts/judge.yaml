problems:
  celsius:                 # a first program, which may word its prompts and its answer as it likes
    prompts: ignore
    exit_code: ignore
    checker: {find: '-?\d+(?:\.\d+)?(?=\D*\Z)', tolerance: 0.05}   # the last number
    reference: solutions/celsius/plain.py

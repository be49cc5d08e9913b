languages:
  python: {time_multiplier: 2}
problems:
  sum:
    time_limit: 1s
    memory_limit: 128MB
    reference: solutions/sum/exact.py
    validator: cases/sum/validate.py
    checker: {ignore_case: true}
    generate:
      small: {run: "generators/sum/pairs.py --max 9 --seed {seed}", count: 2}
      large: {run: [generators/sum/pairs.py, --max, "1000000000000000000", --seed, "{seed}"], count: 2}
    groups:
      small: {points: 40}
      large: {points: 60, all_or_nothing: true, hidden: true}
    expect:
      floats.py: [WA]

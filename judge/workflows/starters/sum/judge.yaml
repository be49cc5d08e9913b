problems:
  sum:                                 # its files are in cases/sum/ and solutions/sum/
    time_limit: 1s                     # CPU time per case
    memory_limit: 256MiB
    reference: solutions/sum/exact.py  # answers every case that has no .ans
    validator: cases/sum/validate.py
    generate:                          # each entry is a group of cases
      small: {run: "generators/sum/pairs.py --max 1000 --seed {seed}", count: 5}
      large: {run: "generators/sum/pairs.py --max 1000000000000000000 --seed {seed}", count: 5}
    groups:
      small: {points: 40}
      large: {points: 60, all_or_nothing: true, hidden: true}
    expect:                            # what `judge verify` holds solutions to; AC if not named
      floats.py: WA

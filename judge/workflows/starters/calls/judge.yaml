problems:
  search:                  # students write a function, and each case is a call of it
    input: call
    time_limit: 1s
    reference: solutions/search/by_bisection.py
    generate:
      random: {run: "generators/search/calls.py {seed}", count: 20}
    expect:
      off_by_one.py: WA

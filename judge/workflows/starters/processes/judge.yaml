problems:
  primes:                  # a solution may start processes; their time and memory are added up
    processes: 4
    reference: solutions/primes/in_a_pool.py

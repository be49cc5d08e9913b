"""The code that runs inside launcher processes.

The judge starts one *root* per interpreter. The root forks one *launcher* per worker and program,
and a launcher forks one fresh child per run. Children inherit all that these processes hold, and
each fork copies their page tables, so this package imports almost nothing.
"""

"""Set cover as an integer program, solved by HiGHS. Exact."""

from board import counted_rows, read_fruits
from highs_model import integer_program

print(counted_rows(integer_program(read_fruits())))

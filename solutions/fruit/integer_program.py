"""Set cover as an integer program, solved by HiGHS. Exact."""

from board import read_fruits
from highs_model import integer_program

print(len(integer_program(read_fruits())))

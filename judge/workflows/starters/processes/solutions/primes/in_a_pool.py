import math
from multiprocessing import Pool


def is_prime(number: int) -> bool:
    return all(number % divisor for divisor in range(2, math.isqrt(number) + 1))


if __name__ == "__main__":
    with Pool(3) as pool:
        print(sum(pool.map(is_prime, range(2, int(input())))))

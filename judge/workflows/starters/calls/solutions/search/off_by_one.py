def search(x: int, numbers: tuple[int, ...]) -> int:
    return sum(number <= x for number in numbers)


if __name__ == "__main__":
    print(search(3, (1, 2, 5)))

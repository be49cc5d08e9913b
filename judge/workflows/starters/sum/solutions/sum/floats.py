"""Wrong on purpose: a float cannot hold 18 digits."""

a, b = map(float, input().split())
print(int(a + b))

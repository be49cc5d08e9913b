print((float(input()) - 32) / 1.8)

# expect: MLE
table = [0] * 10**12

rows = [[i] for i in range(100_000)]
out = open(1, "w")
out.write(str(len(rows)))

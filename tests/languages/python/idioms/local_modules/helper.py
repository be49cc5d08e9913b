out = open(1, "w")

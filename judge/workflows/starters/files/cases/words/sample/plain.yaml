args: [2]

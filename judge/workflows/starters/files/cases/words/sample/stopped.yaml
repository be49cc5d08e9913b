args: [1]
description: a list of words to leave out
hint: Look for stop.txt in the working folder.

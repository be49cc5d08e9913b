try:
    while True:
        print(input('> '))
except EOFError:
    quit()

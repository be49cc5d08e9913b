import sys
print(input())
sys.stdout.close()

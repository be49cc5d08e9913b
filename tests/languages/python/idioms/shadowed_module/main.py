import heapq, select
print(heapq.mine, select.__name__)

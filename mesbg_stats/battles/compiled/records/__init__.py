"""What a compiled battle reads and writes. Nothing here needs numba.

Distances are in inches, from the middle of the table: x runs east and y north. A record has room for the largest
battle, so that compiled code can pass it as one pointer. Only the rows in use are ever touched or copied.
"""

"""Compares two folders with blazediff on THREADS threads, and prints the seconds that its calls took.

usage: blazediff_pairs.py REFERENCE FRAME THREADS
"""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import blazediff

reference, frame, threads = sys.argv[1:]
names = sorted(os.listdir(reference))
sides = [[os.path.join(side, name) for name in names] for side in (reference, frame)]
started = time.perf_counter()
if threads == "1":
    list(map(blazediff.compare, *sides))
else:
    with ThreadPoolExecutor(int(threads)) as pool:
        list(pool.map(blazediff.compare, *sides))
print(time.perf_counter() - started)

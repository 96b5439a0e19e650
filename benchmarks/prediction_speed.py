"""Times predictions and the failure rate, as ratios to the time that pandas takes to load."""

import time
from importlib import import_module

import hqcdse

THOUSAND_CORES = {
    "bus_width": [64, 128, 256, 512, 1024],
    "lanes": [1, 2],
    "multipliers": [1, 2],
    "parallel_slices": [4, 8, 16, 32, 64],
    "rm_lanes": [1, 2, 4, 8, 16],
    "rs_lanes": [1, 2],
}


def cpu_seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


if __name__ == "__main__":
    loading = cpu_seconds(lambda: import_module("pandas"))
    cores = cpu_seconds(lambda: hqcdse.predict("hqc_kem", THOUSAND_CORES, area=False))
    print(f"Cycles of 1,000 cores: {cores:.2f} CPU s, {cores / loading:.1f} times loading pandas")
    bound = cpu_seconds(lambda: hqcdse.failure_rate("hqc-5", n1=254, copies=16, w=500, wr=500))
    print(f"The largest set's failure rate: {bound:.2f} CPU s, {bound / loading:.1f} times that")

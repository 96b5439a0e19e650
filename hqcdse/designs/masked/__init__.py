"""The blocks and the core with `shares: 2`, in which every secret is the XOR of two shares.

Each is a variant of the design of the same name, with hardware of its own.
"""

"""The flow `leakage`, which looks for first-order leakage in a simulated netlist."""

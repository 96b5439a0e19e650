"""What makes the core a peripheral of a system on chip: a bus, registers and a driver."""

"""What only the public functions need: frames as input, and a notebook's display."""

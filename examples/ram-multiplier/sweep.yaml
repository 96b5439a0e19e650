# A multiplier with RAM ports beside ours, at the size that Deshpande et al. give figures for.
sweeps:
  - design: .
    parameters: {n: 12323, weight: 71, bus_width: [32, 64]}
  - design: poly_mult
    parameters: {n: 12323, weight: 71, bus_width: [32, 64]}

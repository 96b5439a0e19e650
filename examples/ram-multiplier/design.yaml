top: ram_mult
implements: poly_mult
interface: ram
sources: [ram_mult.v]
parameters:
  bus_width: [64, 32, 128]

# What masking costs: the core `masked` at each level, and its blocks alone, routed.
# The studies hqc-kem and routed have the unmasked core `compact`, which has the same widths.
sweeps:
  - design: hqc_kem
    preset: masked
    parameters:
      level: [1, 3, 5]
      revision: 2025-08-22
  - design: hqc_kem
    preset: masked
    parameters:
      level: 1
      revision: 2026-10-12
  - design: hqc_kem
    flow: nextpnr
    preset: masked
    placer_seed: [1, 2, 3]
    parameters:
      level: 1
      revision: 2025-08-22
  - design: poly_mult
    flow: nextpnr
    parameters: {level: 1, bus_width: 128, shares: 2}
  - design: shake
    flow: nextpnr
    parameters: {parallel_slices: 8, shares: 2}
  - design: sampler
    flow: nextpnr
    parameters: {revision: 2025-08-22, method: fnb, shares: 2}
  - design: encoder
    flow: nextpnr
    parameters: {revision: 2025-08-22, shares: 2}
  - design: decoder
    flow: nextpnr
    parameters: {revision: 2025-08-22, shares: 2}

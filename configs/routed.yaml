# Each block at three sizes or more, and whole cores, placed and routed for an ECP5. Every point
# is also in a study of the open flow, so that its estimated clock can be set beside its routed one.
sweeps:
  - design: poly_mult
    flow: nextpnr
    parameters:
      level: 1
      bus_width: [32, 64, 128, 256]
  - design: shake
    flow: nextpnr
    parameters:
      parallel_slices: [1, 8, 32, 64]
  - design: sampler
    flow: nextpnr
    parameters:
      level: [1, 3, 5]
      revision: 2021-06-06
      method: fnb
  - design: sampler
    flow: nextpnr
    parameters:
      level: 1
      revision: [2023-04-30, 2026-10-12]
      method: cww
  - design: encoder
    flow: nextpnr
    parameters:
      level: 1
      encoder_lanes: [1, 4, 32]
  - design: decoder
    flow: nextpnr
    parameters:
      level: 1
      rm_lanes: [1, 4, 16]
      rs_lanes: 1
  - design: decoder
    flow: nextpnr
    parameters:
      level: 1
      rm_lanes: 4
      rs_lanes: 4
  - design: hqc_kem
    flow: nextpnr
    preset: compact
    placer_seed: [1, 2, 3]
    parameters:
      level: 1
      revision: 2025-08-22
  # The revision of Deshpande et al.'s core.
  - design: hqc_kem
    flow: nextpnr
    preset: balanced
    placer_seed: [1, 2, 3]
    parameters:
      level: 1
      revision: 2021-06-06
  # One seed of each of these takes from 20 minutes to over an hour.
  - design: hqc_kem
    flow: nextpnr
    preset: [efficient, fast]
    parameters:
      level: 1
      revision: 2025-08-22

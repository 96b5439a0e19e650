# First-order leakage of each block and of the core, with two shares and with one.
sweeps:
  - design: poly_mult
    flow: leakage
    traces: 100000
    parameters: {level: 1, bus_width: 128, shares: 2}
  - design: shake
    flow: leakage
    traces: 100000
    parameters: {parallel_slices: 8, shares: 2}
  - design: sampler
    flow: leakage
    traces: 100000
    parameters: {revision: 2025-08-22, method: [fnb, cww], shares: 2}
  - design: encoder
    flow: leakage
    traces: 100000
    parameters: {revision: 2025-08-22, shares: 2}
  - design: decoder
    flow: leakage
    traces: 100000
    parameters: {revision: 2025-08-22, shares: 2}
  - design: hqc_kem
    flow: leakage
    preset: masked
    traces: 4096
    test: [key, oracle, noisy_oracle, verdict, message, keygen]
    parameters: {revision: 2025-08-22}
  # The same core once it is mapped to LUTs, which could have merged its shares.
  - design: hqc_kem
    flow: leakage
    preset: masked
    traces: 4096
    test: key
    netlist: luts
    parameters: {revision: 2025-08-22}

  # The controls: random against random must pass, and without masks every unit must fail.
  - design: hqc_kem
    flow: leakage
    preset: masked
    traces: 512
    test: control
    parameters: {revision: 2025-08-22}
  - design: hqc_kem
    flow: leakage
    preset: masked
    traces: 512
    test: key
    masks: "off"
    parameters: {revision: 2025-08-22}

  # The unmasked designs leak after far fewer traces.
  - design: poly_mult
    flow: leakage
    traces: 512
    parameters: {level: 1, bus_width: 128}
  - design: shake
    flow: leakage
    traces: 512
    parameters: {parallel_slices: 8}
  - design: sampler
    flow: leakage
    traces: 512
    parameters: {revision: 2025-08-22, method: [fnb, cww]}
  - design: encoder
    flow: leakage
    traces: 512
    parameters: {revision: 2025-08-22}
  - design: decoder
    flow: leakage
    traces: 512
    parameters: {revision: 2025-08-22}
  - design: hqc_kem
    flow: leakage
    preset: balanced
    traces: 512
    test: [key, oracle, verdict]
    parameters: {revision: 2025-08-22}

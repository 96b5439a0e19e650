# The points of sampler.yaml, placed and routed by Vivado.
sweeps:
  - <<: &vivado {flow: vivado, part: xc7a200tfbg484-3, clock_mhz: 250}
    design: sampler
    parameters:
      level: [1, 3, 5]
      revision: [2021-06-06, 2026-10-12]
      method: fnb
  - <<: *vivado
    design: sampler
    parameters:
      level: [1, 3, 5]
      revision: [2023-04-30, 2026-10-12]
      method: cww
  - <<: *vivado
    design: sampler
    parameters:
      level: 1
      revision: 2021-06-06
      method: fnb
      acc_rej: [0, 4, 13, 75]
  - <<: *vivado
    design: sampler
    parameters:
      level: 1
      revision: 2026-10-12
      method: cww
      set_folding: [4, 12]

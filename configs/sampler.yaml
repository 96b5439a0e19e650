sweeps:
  # Rejection sampling with big-endian chunks, and with a little-endian stream.
  - design: sampler
    parameters:
      level: [1, 3, 5]
      revision: [2021-06-06, 2026-10-12]
      method: fnb
  # Constant-weight words, reduced by a remainder and by a multiplication.
  - design: sampler
    parameters:
      level: [1, 3, 5]
      revision: [2023-04-30, 2026-10-12]
      method: cww
  # What a larger allowance costs, and how much rarer it makes an outrun.
  - design: sampler
    parameters:
      level: 1
      revision: 2021-06-06
      method: fnb
      acc_rej: [0, 4, 13, 75]
  # What sharing the comparators saves, and what it costs in cycles.
  - design: sampler
    parameters:
      level: 1
      revision: 2026-10-12
      method: cww
      set_folding: [4, 12]

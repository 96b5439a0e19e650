# The core `balanced` with what a system on chip needs. The study hqc-kem has it without any of that.
sweeps:
  - design: hqc_kem
    preset: balanced
    parameters:
      level: 1
      revision: [2021-06-06, 2025-08-22, 2026-10-12]
      key_slots: 2
      self_test: "on"
      bus: axi4-lite
  # Without the bus, whose transfers would otherwise be part of the cycles.
  - design: hqc_kem
    preset: balanced
    parameters:
      level: 1
      revision: [2025-08-22, 2026-10-12]
      key_slots: 2
  # In the revision in which the study routed has the plain core.
  - design: hqc_kem
    flow: nextpnr
    preset: balanced
    parameters:
      level: 1
      revision: 2021-06-06
      key_slots: 2
      self_test: "on"
      bus: axi4-lite

"""The masked variant of `hqc_kem`: one mover between a two-share memory and the masked blocks."""

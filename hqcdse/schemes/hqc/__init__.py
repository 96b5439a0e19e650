"""The model of HQC, in eight revisions. Start reading at `kem`; `revisions` holds what differs.

Sections and algorithms are cited from "Hamming Quasi-Cyclic (HQC)", the specification of
2025-08-22. Other editions number their sections otherwise. The model follows the reference
software and its known answers, and the section numbers are those that independent
implementations agree in citing: they were not compared with the document itself.

    Section  Subject                      Module
    3.1      XOF and hash functions       symmetric
    3.2      Vector sampling              sampling
    3.3      Vector multiplication        hqcdse.schemes.ring
    3.4      The concatenated code        code, field
    3.4.2    Reed-Solomon codes           reed_solomon
    3.4.3    Duplicated Reed-Muller codes reed_muller
    3.5      HQC-PKE                      pke
    3.6      HQC-KEM                      kem

`ring_length` derives n, and `failure` bounds the rate of decryption failures.

The model keeps the specification's symbols, except where KAT files have names of their own:
pk is ekKEM, sk is dkKEM, ct is cKEM and ss is K. seed_dk is seedPKE.dk, which is also dkPKE, and
seed_ek is seedPKE.ek. Adding and subtracting vectors are both XOR.
"""

"""NumPy nets and their shipped weights: arrays in, arrays out."""

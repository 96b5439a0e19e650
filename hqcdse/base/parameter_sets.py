"""The names that models, designs and results share for a user's own parameter set of HQC."""

# The parameters that a user may change. The length n follows from the first two.
SET_PARAMETERS = ("n1", "copies", "w", "wr")

# Every row, vector file and datasheet of such a set has these words.
NOT_STANDARD = "not a standard parameter set; security not assessed"

# The figures in which one set can be better than another.
TRADED_FIGURES = ("pk_bytes", "ct_bytes", "failure_rate")

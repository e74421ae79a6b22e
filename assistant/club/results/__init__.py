"""The frozen values that a club takes and returns. Importing them loads nothing heavy."""

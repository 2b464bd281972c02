"""The ranking, the answer on page 1 with its cautions, and the gates."""

"""The lessons and the matrices for classes."""

"""An `Analysis` in, a `Document` out: findings become words and blocks, one file per section."""

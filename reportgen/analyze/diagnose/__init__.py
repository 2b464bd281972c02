"""What lies behind the ranking: slices, mistakes, thresholds, the trend, and what to do next."""

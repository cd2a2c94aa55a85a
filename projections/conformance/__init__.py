"""Every game must pass these checks. `velodrome check-game` runs them, and so do the tests."""

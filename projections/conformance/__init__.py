"""What every game must do. `velodrome check-game` runs it, and so do the tests."""

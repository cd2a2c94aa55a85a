"""Results are folded into each player's rating, and a leaderboard for each game."""

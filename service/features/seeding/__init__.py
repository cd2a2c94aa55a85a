"""A tournament's field is seeded by rating, by a season's standings, or by lot."""

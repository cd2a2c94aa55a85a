"""Projections are pure folds from events to what people read: views, sentences and pictures."""

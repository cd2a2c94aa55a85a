"""Spokes is a bicycle race round a velodrome."""

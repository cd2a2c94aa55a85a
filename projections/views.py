"""What is stored for reading, for one stream."""

from collections.abc import Mapping
from typing import NamedTuple

# Raise this when a view changes. Until `velodrome rebuild` has run, older ones are passed over.
VIEW_FORMAT = 4


class Views(NamedTuple):
    version: int
    documents: Mapping[str, object]
    listings: Mapping[str, int]  # the lists that the stream is on, and its rank in each

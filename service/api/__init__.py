"""The JSON API. A route parses, calls one function, and renders."""

"""Mail, pushes and webhooks go out through one delivery queue, with one retry policy."""

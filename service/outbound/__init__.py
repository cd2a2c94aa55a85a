"""Mail and webhooks, behind one delivery queue with one retry policy."""

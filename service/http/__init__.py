"""Every request passes through this routing, identity check, rate limiting and measuring."""

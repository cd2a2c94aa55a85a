"""One job per lane of work. Each is idempotent: it looks at a stream and does what is due."""

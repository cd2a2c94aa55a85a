"""What any part of a process may use: threads, logs, the time and the signer."""

"""Any part of a process may use these threads, logs, clocks and signatures."""

"""This package has the dispatcher, the RQ jobs, and the command line that runs everything."""

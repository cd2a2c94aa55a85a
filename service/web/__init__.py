"""The pages show what the features' queries return, and send changes to the API."""

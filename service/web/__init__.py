"""The pages. They only read: every form and move goes to the API."""

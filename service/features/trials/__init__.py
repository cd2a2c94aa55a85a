"""In a trial, bots play a board many times, as a background job."""

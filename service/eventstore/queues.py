"""These are the queues of background work. Their names are stored, and label the metrics."""

VIEWS = "views"
BOTS = "bots"
SEARCH = "search"  # It runs the bots that think for long.
REVIEWS = "reviews"
FOLLOW_UPS = "follow-ups"  # It carries out what follows from a decision, such as a ban.
FLOW = "flow"  # It takes a tournament's results from its games, and starts its rounds.
RATINGS = "ratings"
ANNOUNCEMENTS = "announcements"
CLOCKS = "clocks"
NOTICES = "notices"
DELIVERIES = "deliveries"
TRIALS = "trials"
PACKING = "packing"
ALL = (
    *(VIEWS, BOTS, SEARCH, REVIEWS, FOLLOW_UPS, FLOW, RATINGS),
    *(ANNOUNCEMENTS, CLOCKS, NOTICES, DELIVERIES, TRIALS, PACKING),
)

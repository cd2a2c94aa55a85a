"""The queues of background work. Their names are stored, and are labels in the metrics."""

VIEWS = "views"
BOTS = "bots"
SEARCH = "search"  # the bots that think for long
REVIEWS = "reviews"
FLOW = "flow"  # keeps a tournament and its games in step
RATINGS = "ratings"
ANNOUNCEMENTS = "announcements"
CLOCKS = "clocks"
NOTICES = "notices"
DELIVERIES = "deliveries"
TRIALS = "trials"
PACKING = "packing"
ALL = (
    *(VIEWS, BOTS, SEARCH, REVIEWS, FLOW, RATINGS),
    *(ANNOUNCEMENTS, CLOCKS, NOTICES, DELIVERIES, TRIALS, PACKING),
)

"""Every script that adds to the outbox calls `make_due`, which wakes the dispatchers."""

from service.storage import keys
from service.storage.signals import Signals

DUE = "due"  # This signal names a queue that has work sooner than it had.

# A dispatcher wakes by itself for a set's first entry, so only an earlier one needs a signal.
# With 'LT' as a fourth argument, an entry that is due sooner keeps its time.
MAKE_DUE = f"""
local function make_due(due, at, name, only)
  local first = redis.call('ZRANGE', due, 0, 0, 'WITHSCORES')[2]
  redis.call('ZADD', due, only or 'CH', at, name)
  if not first or tonumber(at) < tonumber(first) then
    redis.pcall('PUBLISH', '{keys.DUE_CHANNEL}', '{DUE} ' .. string.match(due, ':due:(.+)'))
  end
end
"""


class DueSignals(Signals):
    channel = keys.DUE_CHANNEL

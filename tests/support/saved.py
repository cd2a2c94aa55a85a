"""Save all that Redis holds, to go on from there more than once."""


def saved(redis, clock):
    """Return the function that puts it back."""
    values = {key: redis.dump(key) for key in redis.scan_iter(count=1000)}

    def put_back():
        redis.flushall()
        pipe = redis.pipeline(transaction=False)
        for key, value in values.items():
            pipe.restore(key, 0, value)
        pipe.execute()
        clock.advance(milliseconds=1)  # by which a cached stream is seen to have been replaced

    return put_back

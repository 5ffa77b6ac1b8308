def put(queue, item):
    """Adds an item at the end."""
    if queue.closed:
        raise RuntimeError("the queue is closed and takes no more items")
    if len(queue) >= queue.limit:
        raise OverflowError(f"cannot add an item, the queue holds {queue.limit} items already")


def resize(queue, limit):
    if limit < 1:
        raise ValueError(f"the limit must be at least 1, got {limit}")

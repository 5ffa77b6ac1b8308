class Pool:
    def take(self, timeout):
        if self.closed:
            raise RuntimeError("the pool is closed")
        if timeout < 0:
            raise ValueError(f"timeout must not be negative, got {timeout}")

    def resize(self, size):
        if size > self.limit:
            raise ValueError("cannot grow the pool to " + str(size) + " connections")
